// Plays the board's own scenes on the static site, and then those for this form alone.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { testIn } from '../../../engine-tests/web/page/scenes.js';
import { Visitor } from '../../../engine-tests/web/page/visitor.js';
import { host } from './host.js';
import { SITE } from './site.js';
import { onlyChromium, onlyStatic } from './static.js';

export async function testStaticIn(browser) {
  const served = await host(SITE);
  const site = await testIn(browser, served.url);

  const scenes = { ...onlyStatic, ...(browser === 'chromium' && onlyChromium) };
  for (const [name, scene] of Object.entries(scenes)) {
    test(`${browser}, static: ${name}`, async () => {
      Object.assign(served, { folder: SITE, missed: [] });
      const visitor = await Visitor.arrive(site);
      await scene(visitor, served).finally(() => visitor.profile.close());
      assert.deepEqual([visitor.faults, served.missed], [[], []]);
    });
  }
}
