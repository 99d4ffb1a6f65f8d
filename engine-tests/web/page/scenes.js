// Every scene that the browser tests play.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { launch } from './browser.js';
import { checkers } from './checkers.js';
import { keeping } from './keeping.js';
import { phutball } from './phutball.js';
import { theory } from './theory.js';
import { Visitor } from './visitor.js';

const SCENES = { ...phutball, ...checkers, ...keeping, ...theory };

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
