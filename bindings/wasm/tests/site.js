// The folder that `bindings/wasm/build` wrote.

import { readFileSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';

export const SITE = process.env.SALTUS_SITE;

export const versionOf = (folder) => readdirSync(folder).find((name) => /^v-\d+$/.test(name));

/** The bytes of all its files, with each compressed as a host would. */
export function download(folder) {
  const paths = readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
  const files = paths.filter((path) => statSync(path).isFile());
  return files.reduce((sum, path) => sum + gzipSync(readFileSync(path)).length, 0);
}
