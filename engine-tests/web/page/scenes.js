// Every scene that the browser tests play.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { launch } from './browser.js';
import { checkers } from './checkers.js';
import { keeping } from './keeping.js';
import { layout } from './layout.js';
import { library } from './library.js';
import { phutball } from './phutball.js';
import { records } from './records.js';
import { theory } from './theory.js';
import { Visitor } from './visitor.js';

const SCENES = {
  ...phutball,
  ...checkers,
  ...records,
  ...library,
  ...keeping,
  ...theory,
  ...layout,
};

/** Makes each scene a test. In none may the page log an error. */
export async function testIn(browser, address) {
  const site = await launch(browser, address);
  after(site.close);
  const visitor = await Visitor.arrive(site);
  for (const [name, scene] of Object.entries(SCENES)) {
    test(`${browser}: ${name}`, async () => {
      await visitor.startAfresh();
      await scene(visitor);
      assert.deepEqual(visitor.faults, []);
    });
  }
  return site;
}
