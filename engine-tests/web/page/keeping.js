// Files, links and what the browser keeps. Each `version-N.json` must open in every later release.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';

const sample = (name) => JSON.parse(readFileSync(new URL(name, import.meta.url), 'utf8'));
const VERSION_1 = sample('version-1.json');
const MARKUP = '<img src=x onerror=alert(1)>';
const FILE = `[Black "${MARKUP}"]\n1. 11-15 {${MARKUP}} 22-18 (1... {or} 23-19!? 2. 8-11) 2. 15x22 *

[Event "Second"]\n1. 9-13 *`;

async function shared(you, label) {
  await you.press('Share');
  const text = await you.page.getByLabel(label, { exact: true }).inputValue();
  await you.press('Close');
  return text;
}

function plant(page, storage) {
  return page.addInitScript((kept) => {
    for (const [key, value] of Object.entries(kept))
      localStorage.setItem(key, JSON.stringify(value));
  }, storage);
}

export const keeping = {
  async 'a file stays text, and comes back whole from a link and from disk'(you, page) {
    await you.visit('phutball');
    await you.press('Open');
    const buffer = Buffer.from(`\ufeff${FILE}`, 'utf16le');
    await page.setInputFiles('input[type=file]', {
      name: 'games.pdn',
      mimeType: 'text/plain',
      buffer,
    });
    await page.locator('.games button', { hasText: MARKUP }).click();
    await you.sees('.player', MARKUP);
    await you.sees('.comment', MARKUP);
    assert.equal(await you.count('main img'), 0);
    await page.locator('.variation .move', { hasText: '8-11' }).click();
    await you.sees('.move[aria-current]', '8-11');
    const [link, record] = [await shared(you, 'Link'), await shared(you, 'Game')];
    assert.match(record.replaceAll('\n', ' '), /22-18 \(\{or\} 1\.\.\. 23-19!\? 2\. 8-11\)/);

    await you.press('Make main line');
    assert.deepEqual(await you.moves(), ['11-15', '23-19!?', '8-11']);
    await page.goto(link);
    await you.sees('.variation .move[aria-current]', '8-11');
    await you.press('Share');
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      you.press('Save the game'),
    ]);
    assert.equal(readFileSync(await download.path(), 'utf8').trim(), record);
    await you.press('Close');
    await you.press('Bring it back');
    await you.sees('.row > .move[aria-current]', '8-11');
  },

  async 'a file that is too large or faulty says so, and the last game is not lost'(you, page) {
    await you.visit('checkers');
    await you.paste('9-13');
    await you.press('Open');
    const buffer = Buffer.alloc(8 << 20, '11-15 * ');
    await page.setInputFiles('input[type=file]', {
      name: 'all.pdn',
      mimeType: 'text/plain',
      buffer,
    });
    await you.sees('dialog .fault', 'up to 2 MB');
    await you.press('Close');
    await you.paste('1. 11-15 22-18 2. 8-11');
    await you.sees('.toast', 'a capture must be made');
    await you.press('Bring it back');
    await you.sees('.move', '9-13');
  },

  async 'a link of version 1 opens, and a later one is refused'(you, page) {
    await page.goto(you.url + VERSION_1.link);
    await you.hasPiece('man 4,4');
    await you.sees('.move[aria-current]', 'd4');
    await page.goto(you.url + VERSION_1.link.replace('v=1', 'v=2'));
    await you.sees('.toast', 'links of version 1');
    assert.deepEqual(await you.moves(), ['c5', 'd4', 'c6']);
  },

  async 'what version 1 kept is still there'(you, page) {
    await plant(page, VERSION_1.storage);
    await page.goto(you.url);
    await you.reads('Paused');
    await you.sees('.near .clock', '1:30');
    assert.deepEqual(await you.moves(), ['11-15', '22-18']);
    for (const [view, text] of [
      ['puzzles', 'Solved'],
      ['pegs', 'Win in 1'],
      ['sat', 'No jump scores'],
    ]) {
      await you.visit(view);
      await you.reads(text);
    }
  },

  async 'the notes of version 1 come through, and version 2 keeps their order'(you, page) {
    const old = structuredClone(VERSION_1.storage['saltus.v1.checkers']);
    const [first, second] = old.file.line.plies;
    const plies = [{ ...second, text: '9-13', comments: ['or'] }];
    Object.assign(first, {
      glyphs: [14],
      comments: ['mine'],
      variations: [{ comments: [], plies }],
    });
    await plant(page, { 'saltus.v1.checkers': old });
    await you.visit('checkers');
    assert.match(await shared(you, 'Game'), /11-15 \$14 \{mine\} \(1\. 9-13 \{or\}\)/);
    await plant(page, sample('version-2.json'));
    await page.addInitScript(() => sessionStorage.clear());
    await page.reload();
    await you.sees('.comment', 'after');
    assert.match(await shared(you, 'Game'), /11-15! \$14 \(1\. 9-13\) \{after\}/);
  },

  async 'a kept game that is damaged gives way to a new one'(you, page) {
    await page.addInitScript(() => {
      const file = { start: { game: 'checkers', position: '?' }, tags: [], line: { plies: [] } };
      localStorage.setItem('saltus.v1.checkers', JSON.stringify({ file }));
      localStorage.setItem('saltus.v1.phutball', '{"file":{},"at":3');
    });
    await you.visit('checkers');
    await you.reads('Black to move');
    await you.visit('phutball');
    await you.reads('Up to move');
  },
};
