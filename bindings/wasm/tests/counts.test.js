// Runs the site's module under Node, and compares its counts with the native build's.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { instantiate } from '../site/engine.js';
import { SITE, download, versionOf } from './site.js';

const bytes = readFileSync(`${SITE}/${versionOf(SITE)}/static/saltus.wasm`);
const call = instantiate(new WebAssembly.Module(bytes));

function native(command) {
  return JSON.parse(execFileSync(process.env.SALTUS, [...command.split(' '), '--json']));
}

/** The lines of JSON that an export sends. */
function lines(name, ...texts) {
  const sent = [];
  const values = texts.map((text) => Buffer.from(text));
  call(name, values, (line) => sent.push(JSON.parse(Buffer.from(line))));
  return sent;
}

test('the bench count is the same', () => {
  const nodes = (games) => games.map(({ game, nodes }) => [game, nodes]);
  assert.deepEqual(nodes(lines('bench')), nodes(native('bench').games));
});

test('perft counts the same', () => {
  assert.equal(Number(call('perft', [1, 9])), native('perft checkers 9').nodes);
  assert.equal(Number(call('perft', [0, 3])), native('perft phutball 3').nodes);
});

test('a peg game is solved the same', () => {
  const file = 'examples/pegs/tower.toml';
  const question = { toml: readFileSync(file, 'utf8'), moves: [] };
  const { states, value } = lines('answer', 'pegs', JSON.stringify(question)).at(-1);
  const solved = native(`solve pegs --file ${file} --all`);
  assert.deepEqual(
    [states, value.result, value.plies],
    [solved.states, solved.result, solved.plies],
  );
});

test('the download is under 4 MB', () =>
  assert.ok(download(SITE) < 4e6, `${download(SITE)} bytes`));
