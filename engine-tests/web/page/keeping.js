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
    await you.hit('.entry', MARKUP);
    await you.sees('.player', MARKUP);
    await you.sees('.comment', MARKUP);
    assert.equal(await you.count('main img'), 0);
    await you.keys('ArrowRight', 'ArrowRight', 'v', 'ArrowRight');
    await you.sees('.move[aria-current]', '8-11');
    const [link, record] = [await you.shared('Link'), await you.shared('Game')];
    assert.match(record.replaceAll('\n', ' '), /22-18 \(\{or\} 1\.\.\. 23-19!\? 2\. 8-11\)/);

    await you.press('Make a new game');
    await you.seesSoMany('.variation', 0);
    await you.visit(link.split('#')[1]);
    await you.sees('.variation .move[aria-current]', '8-11');
    await you.press('Share');
    const { name, text } = await you.download('Save the game');
    assert.equal(text.trim(), record);
    assert.match(name, /^img-src-x-[-\w]+-White-11-15[-\w]+\.pdn$/);
  },

  async 'a faulty file, or a link that is cut short, says so'(you) {
    await you.visit('checkers');
    await you.upload('notes.txt', 'B:W33:B1');
    await you.sees('dialog .fault', 'square 33');
    await you.press('Close');
    await you.open('1. 11-15 22-18 2. 8-11');
    await you.sees('.toast', 'a capture must be made');
    await you.sees('.comment', 'As written');
    await you.paste('[Result "1-0"] 1. 11-15 23-19 2. 8-11 22-17 *');
    await you.sees('.move', '22-17');
    const address = (await you.shared('Link')).split('#')[1];
    await you.visit(address.slice(0, address.indexOf('+22-17')));
    await you.sees('.toast', 'cut short');
    await you.sees('.comment', 'cut short');
    await you.sees('.result', '*');
    await you.visit(address.slice(0, 16));
    await you.sees('.toast', 'cut short, before any game');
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
      ['sat', 'The winning jump'],
    ]) {
      await you.visit(view);
      await you.reads(text);
    }
    await you.reload();
    await you.visit('library');
    await you.seesSoMany('.listed', 4);
    await you.sees('.listed', 'a and not a');
    await you.sees('.listed', 'saltus level 3Club night');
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
    await you.startAfresh();
    await you.plant(sample('version-2.json'));
    await you.visit('checkers');
    await you.sees('.comment', 'after');
    assert.deepEqual(await you.moves(), ['11-15! +=']);
    assert.match(await you.shared('Game'), /11-15! \$14 \(1\. 9-13\) \{after\}/);
  },

  async 'the library of version 3 opens'(you) {
    const plant = (items) =>
      new Promise((done) => {
        const request = indexedDB.open('saltus', 1);
        request.onupgradeneeded = () => {
          const store = request.result.createObjectStore('items');
          for (const [key, item] of Object.entries(items)) store.put(item, key);
        };
        request.onsuccess = () => done(request.result.close());
      });
    await you.page.evaluate(plant, sample('version-3.json'));
    for (const [entry, part, text] of [
      ['saltus level 1.4', 'main', /wins by resignation.*No move turned.*mineTried1\.9-1322-18/],
      ['club.pdn, game 7', '.move', '12-16'],
      ['disks = 3', '.prompt', 'Win in 3'],
      ['a and not a', '.answer', 'Unsatisfiable'],
    ]) {
      await you.visit('library');
      await you.hit('.entry', entry);
      await you.sees(part, text);
    }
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
