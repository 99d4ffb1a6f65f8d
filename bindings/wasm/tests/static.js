// What only the static site does. Each scene gets a new visitor, and the host that serves them.

import assert from 'node:assert/strict';
import { cpSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Visitor } from '../../../engine-tests/web/page/visitor.js';
import { SITE, versionOf } from './site.js';

const ENDING = 'B:WK29:BK18';

/** Runs in each page. Notes the calls that are made of workers, and those workers that are ended. */
function watchWorkers() {
  const seen = (window.seen = { calls: [], ended: 0 });
  const { postMessage, terminate } = Worker.prototype;
  Worker.prototype.postMessage = function (message) {
    seen.calls.push(message.name);
    return postMessage.call(this, message);
  };
  Worker.prototype.terminate = function () {
    seen.ended++;
    return terminate.call(this);
  };
}

/** Runs in the page. Analyses with no end until `depth`, and gives the nodes of six plies before. */
async function analyseTo(depth) {
  const { ask } = await import(new URL('api.js', document.querySelector('[src$="main.js"]').src));
  const game = { start: { game: 'checkers' }, moves: [] };
  const [controller, study] = [
    new AbortController(),
    { game, lines: 1, seconds: 600, threat: false },
  ];
  let nodes;
  await ask('analyse', study, controller.signal, (found) => {
    if (found.depth >= depth - 6) nodes ??= found.nodes;
    if (found.depth >= depth) controller.abort();
  }).catch((error) => (nodes = error.name === 'AbortError' ? nodes : error.message));
  return nodes;
}

const versionShown = (you) => you.page.evaluate(() => document.scripts[0].src.match(/v-\d+/)[0]);
const cacheNames = (you) => you.page.evaluate(() => caches.keys());

async function staysUntilKept(you) {
  await you.visit('checkers');
  const isKept = async () => {
    const script = new URL('tables', document.scripts[0].src);
    return Boolean(navigator.serviceWorker.controller && (await caches.match(script)));
  };
  await you.until(() => you.page.evaluate(isKept), 'the site and its tables in the cache');
}

async function lookForUpdate(you) {
  await you.page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    while (registration.installing) await new Promise((done) => setTimeout(done, 20));
  });
}

/** A copy of the site, as a later build would name it. */
function laterVersion(you, version) {
  const folder = join(you.site.folder, version);
  cpSync(SITE, folder, { recursive: true });
  renameSync(join(folder, versionOf(SITE)), join(folder, version));
  for (const name of ['index.html', 'service-worker.js', `${version}/front.html`]) {
    const path = join(folder, name);
    writeFileSync(path, readFileSync(path, 'utf8').replaceAll(versionOf(SITE), version));
  }
  return folder;
}

export const onlyStatic = {
  async 'after one visit it works offline, with the tables that it has kept'(you, host) {
    await staysUntilKept(you);
    host.folder = null;
    await you.page.evaluateOnNewDocument(watchWorkers);
    await you.stepOut().catch(() => you.page.goto('about:blank'));
    await you.page.goto(`${you.url}?from=a-friend#checkers`);
    await you.hasPiece('black-man 1,1');
    await you.click(11, 15);
    await you.until(async () => (await you.moves()).length === 2, "the engine's reply");
    await you.open(ENDING);
    await you.hit('.switch');
    await you.sees('.table-moves button', '18-14Win in 7');
    assert.ok(!(await you.page.evaluate(() => window.seen.calls)).includes('build_tables'));
  },

  async 'a search stops when it is abandoned, and the next one starts warm'(you) {
    await you.page.evaluateOnNewDocument(watchWorkers);
    await staysUntilKept(you);
    const ended = () => you.page.evaluate(() => window.seen.ended);
    const cold = await you.page.evaluate(analyseTo, 18);
    const endedBefore = await ended();
    const warm = await you.page.evaluate(analyseTo, 18);
    // From an empty table the count is always the same. How much is saved depends on timing.
    assert.ok(warm < cold, `${cold} nodes, and then ${warm}`);
    assert.equal(await ended(), endedBefore);
  },

  async 'a whole new version replaces the old, and the game is still there'(you, host) {
    await staysUntilKept(you);
    await you.open('1. 9-13 22-18 *');
    await you.sees('.move', '22-18');

    host.folder = laterVersion(you, 'v-1');
    rmSync(join(host.folder, 'v-1/static/saltus.wasm'));
    await lookForUpdate(you);
    await you.reload();
    await you.sees('.move', '22-18');
    assert.equal(await versionShown(you), versionOf(SITE));
    assert.ok(host.missed.some((path) => path.endsWith('/v-1/static/saltus.wasm')));
    assert.ok(host.missed.splice(0).every((path) => path.endsWith('saltus.wasm')));

    // A reload makes the browser try v-1 again in its own time, which may be across this change.
    host.folder = laterVersion(you, 'v-2');
    await you.until(async () => {
      await lookForUpdate(you);
      return (await you.texts('.toast')).some((text) => text.includes('A new version is ready'));
    }, 'the offer of a new version');
    // The old page starts a worker of its own version, which the host no longer has.
    const other = await you.openTab();
    await other.visit('pegs');
    assert.equal(await versionShown(other), 'v-2');
    await other.page.close();
    assert.ok((await you.page.evaluate(analyseTo, 4)) > 0);

    await you.reload();
    await you.sees('.move', '22-18');
    assert.equal(await versionShown(you), 'v-2');
    await you.until(async () => {
      await you.reload();
      await you.sees('.move', '22-18');
      return (await cacheNames(you)).length === 1;
    }, 'the old version deleted');
    host.missed = host.missed.filter((path) => !path.includes('/v-1/'));
  },

  async 'a link opens for someone who has never been there'(you) {
    await you.visit('checkers');
    await you.open('1. 9-13 22-18 *');
    const link = await you.shared('Link');
    assert.ok(link.startsWith(`${you.url}#`), link);
    const friend = await Visitor.arrive(you.site);
    await friend.page.goto(link);
    await friend.sees('.move', '22-18');
    await friend.leave();
  },
};

export const onlyChromium = {
  async 'it can be installed, and may ask nothing of another host'(you) {
    await staysUntilKept(you);
    const browser = await you.page.createCDPSession();
    const { errors, manifest } = await browser.send('Page.getAppManifest');
    assert.deepEqual([errors, manifest.startUrl, manifest.scope], [[], you.url, you.url]);
    const { installabilityErrors } = await browser.send('Page.getInstallabilityErrors');
    // A profile of the tests counts as a private window.
    const obstacles = installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito');
    assert.deepEqual(obstacles, []);

    // The same host by another name is another origin, which the page's policy must refuse.
    const reach = (url) =>
      fetch(url, { mode: 'no-cors' }).then(
        () => true,
        () => false,
      );
    assert.equal(await you.page.evaluate(reach, you.url.replace('127.0.0.1', 'localhost')), false);
    assert.ok(you.faults.splice(0).some((fault) => fault.includes('Content Security Policy')));
  },
};
