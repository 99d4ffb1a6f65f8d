// Measures what the manual quotes: SALTUS=BINARY SALTUS_SITE=DIR node measure.js [BROWSER]

import { execFileSync } from 'node:child_process';
import { launch } from '../../../engine-tests/web/page/browser.js';
import { Visitor } from '../../../engine-tests/web/page/visitor.js';
import { host } from './host.js';
import { SITE, download, versionOf } from './site.js';

const ROUNDS = 7;

/** Runs in the page. The bench, in a worker that is kept so that it has been optimised. */
async function bench(version) {
  const { Thread } = await import(new URL(`${version}/static/thread.js`, location.href));
  const games = [];
  const heard = (line) => games.push(JSON.parse(new TextDecoder().decode(line)));
  await (window.thread ??= new Thread()).call('bench', [], heard);
  return games;
}

const site = await launch(process.argv[2] ?? 'chromium', (await host(SITE)).url);
console.log(`download: ${download(SITE)} bytes`);

const waits = [];
for (let round = 0; round < ROUNDS; round++) {
  const visitor = await Visitor.arrive(site);
  await visitor.visit('phutball');
  await visitor.click('h11');
  await visitor.hasPiece('man 8,11');
  waits.push(Math.round(await visitor.page.evaluate(() => performance.now())));
  await visitor.leave();
}
console.log(`from a first visit to the first move made, in ms: ${waits.join(' ')}`);

const visitor = await Visitor.arrive(site);
const runs = { site: [], native: [] };
for (let round = 0; round < ROUNDS; round++) {
  runs.site.push(...(await visitor.page.evaluate(bench, versionOf(SITE))));
  runs.native.push(...JSON.parse(execFileSync(process.env.SALTUS, ['bench', '--json'])).games);
}
for (const name of new Set(runs.native.map(({ game }) => game))) {
  const [there, here] = [runs.site, runs.native].map((all) => {
    const speeds = all.filter(({ game }) => game === name).map((it) => it.nodes / it.seconds);
    return Math.round(Math.max(...speeds));
  });
  console.log(`${name}: ${there} nodes/s, against ${here} native: ${(there / here).toFixed(2)}`);
}
await site.close();
