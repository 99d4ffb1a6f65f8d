// Starts a browser, and `saltus serve` unless SALTUS_URL names a board that is served already.

import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import puppeteer from 'puppeteer-core';

const { SALTUS, SALTUS_URL, CHROMIUM, FIREFOX } = process.env;

const onPath = (name) => execFileSync('which', [name], { encoding: 'utf8' }).trim();

const BROWSERS = {
  chromium: () => ({
    browser: 'chrome',
    executablePath: CHROMIUM ?? onPath('chromium'),
    args: ['--disable-gpu', ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])],
  }),
  firefox: () => ({ browser: 'firefox', executablePath: FIREFOX ?? onPath('firefox-esr') }),
};

async function serve(folder) {
  const tables = join(folder, 'tables');
  const build = ['endgame', 'build', 'checkers', '--pieces', '3', '--dir', tables];
  execFileSync(SALTUS, build, { stdio: 'pipe' });
  const server = spawn(SALTUS, ['serve', '--port', '0', '--endgames', tables, '--json'], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  process.on('exit', () => server.kill());
  const [line] = await once(server.stdout, 'data');
  return { url: JSON.parse(line).url, server };
}

/** The board's address, a browser, and a folder for files to give to it. */
export async function launch(name, address = SALTUS_URL) {
  const folder = mkdtempSync(join(tmpdir(), 'saltus-'));
  const { url, server } = address ? { url: address } : await serve(folder);
  const browser = await puppeteer.launch(BROWSERS[name]());
  const close = async () => {
    await browser.close();
    server?.kill();
    rmSync(folder, { recursive: true });
  };
  return { url, browser, folder, close };
}
