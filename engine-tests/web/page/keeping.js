// Files, links and what the browser keeps. Each `version-N.json` must open in every later release.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';

const sample = (name) => JSON.parse(readFileSync(new URL(name, import.meta.url), 'utf8'));
const VERSION_1 = sample('version-1.json');
const MARKUP = '<img src=x onerror=alert(1)>';
const FILE = `[Black "${MARKUP}"]\n1. 11-15 {${MARKUP}} 22-18 (1... {or} 23-19!? 2. 8-11) 2. 15x22 *

[Event "Second"]\n1. 9-13 *`;

export const keeping = {
  async 'a file stays text, and comes back whole from a link and from disk'(you) {
    await you.visit('phutball');
    await you.upload('games.pdn', Buffer.from(`\ufeff${FILE}`, 'utf16le'));
    await you.hit('.games button', MARKUP);
    await you.sees('.player', MARKUP);
    await you.sees('.comment', MARKUP);
    assert.equal(await you.count('main img'), 0);
    await you.hit('.variation button', '8-11');
    await you.sees('.move[aria-current]', '8-11');
    const [link, record] = [await you.shared('Link'), await you.shared('Game')];
    assert.match(record.replaceAll('\n', ' '), /22-18 \(\{or\} 1\.\.\. 23-19!\? 2\. 8-11\)/);

    await you.press('Make main line');
    assert.deepEqual(await you.moves(), ['11-15', '23-19!?', '8-11']);
    await you.visit(link.split('#')[1]);
    await you.sees('.variation .move[aria-current]', '8-11');
    await you.press('Share');
    assert.equal((await you.download('Save the game')).text.trim(), record);
    await you.press('Close');
    await you.press('Bring it back');
    await you.sees('.row > .move[aria-current]', '8-11');
  },

  async 'a file that is too large or faulty says so, and the last game is not lost'(you) {
    await you.visit('checkers');
    await you.open('9-13');
    await you.upload('all.pdn', Buffer.alloc((2 << 20) + 1, '11-15 * '));
    await you.sees('dialog .fault', 'up to 2 MB');
    await you.press('Close');
    await you.open('1. 11-15 22-18 2. 8-11');
    await you.sees('.toast', 'a capture must be made');
    await you.press('Bring it back');
    await you.sees('.move', '9-13');
  },

  async 'a link of version 1 opens, and a later one is refused'(you) {
    await you.visit(VERSION_1.link.slice(1));
    await you.hasPiece('man 4,4');
    await you.sees('.move[aria-current]', 'd4');
    await you.visit(VERSION_1.link.slice(1).replace('v=1', 'v=2'));
    await you.sees('.toast', 'links of version 1');
    assert.deepEqual(await you.moves(), ['c5', 'd4', 'c6']);
  },

  async 'what version 1 kept is still there'(you) {
    await you.plant(VERSION_1.storage);
    await you.page.goto(you.url);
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

  async 'the notes of version 1 come through, and version 2 keeps their order'(you) {
    const old = structuredClone(VERSION_1.storage['saltus.v1.checkers']);
    const [first, second] = old.file.line.plies;
    const plies = [{ ...second, text: '9-13', comments: ['or'] }];
    Object.assign(first, {
      glyphs: [14],
      comments: ['mine'],
      variations: [{ comments: [], plies }],
    });
    await you.plant({ 'saltus.v1.checkers': old });
    await you.visit('checkers');
    assert.match(await you.shared('Game'), /11-15 \$14 \{mine\} \(1\. 9-13 \{or\}\)/);
    await you.plant(sample('version-2.json'));
    await you.visit('checkers');
    await you.sees('.comment', 'after');
    assert.match(await you.shared('Game'), /11-15! \$14 \(1\. 9-13\) \{after\}/);
  },

  async 'a kept game that is damaged gives way to a new one'(you) {
    const file = { start: { game: 'checkers', position: '?' }, tags: [], line: { plies: [] } };
    await you.plant({ 'saltus.v1.checkers': { file }, 'saltus.v1.phutball': '{"file":{},"at":3' });
    await you.visit('checkers');
    await you.reads('Black to move');
    await you.visit('phutball');
    await you.reads('Up to move');
  },
};
