// Every way in which the board once lost work: other games, other tabs, and a browser that is full.

import assert from 'node:assert/strict';

const PEGS = 'pegs = 2\ndisks = 7\nrules = [[-1, 1]]';
const DIMACS = 'c two clauses\np cnf 2 2\n1 -2 0\n2 0\n';

async function startWithAFriend(you) {
  await you.visit('checkers');
  await you.fill('Who plays White', 'Person');
}

async function listed(you, count) {
  await you.visit('library');
  await you.seesSoMany('.listed', count);
  return (await you.texts('.listed')).join('\n');
}

function refuseToStore(you, isFull) {
  return you.page.evaluate((isFull) => {
    window.rig.put ??= IDBObjectStore.prototype.put;
    // As when the quota is passed, the transaction fails only after the request has been taken.
    IDBObjectStore.prototype.put = function (...parts) {
      window.rig.put.apply(this, parts);
      if (isFull) queueMicrotask(() => this.transaction.abort());
    };
  }, isFull);
}

export const library = {
  async 'a game outlives a new one, a paste, a link and a puzzle, until it is deleted'(you) {
    await you.plant({
      'saltus.v1.puzzles': { start: { game: 'phutball', position: '3/1x1/1o1/3/3 u' } },
    });
    await you.visit('phutball');
    await you.fill('Who plays Down', 'Person');
    await you.type('a2');
    await you.press('New game');
    await you.choose('A friend');
    await you.press('Start the game');
    await you.sees('.moves .empty');
    await you.type('b3');
    await you.paste('1. c4 d5 *');
    await you.sees('.move', 'd5');
    await you.visit('phutball?v=1&record=e6+f7+%2A');
    await you.sees('.move', 'f7');
    await you.paste('1. c4 d5 *');
    await you.sees('.move', 'd5');
    await you.visit('puzzles');
    await you.press('Analyse');
    await you.sees('.note', '5 × 3');
    await you.reload();
    assert.match(await listed(you, 5), /set-up.*\n.*e6 f7.*\n.*c4 d5.*\n.*b3.*\n.*a2/);
    const { text } = await you.download('Export as PDN');
    assert.equal(text.match(/\[GameType/g).length, 5);
    await you.hit('.entry', 'a2');
    await you.hasPiece('man 1,2');
    await you.visit('library');
    await you.press('Delete');
    await you.press('Delete for good');
    assert.doesNotMatch(await listed(you, 4), /a2/);
    await you.visit('phutball');
    await you.sees('.moves .empty');
  },

  async 'an older tab overwrites nothing, and two that both play keep both games'(you) {
    await startWithAFriend(you);
    await you.type('11-15');
    const older = await you.openTab();
    await older.visit('checkers');
    await older.sees('.move', '11-15');
    await you.page.bringToFront();
    await you.type('22-18');
    await older.page.bringToFront();
    await older.sees('.toast', 'another tab');
    await older.keys('ArrowLeft');
    await older.reads('Black to move');
    await older.stepOut();
    await older.page.evaluate(() => sessionStorage.clear());
    await older.visit('checkers');
    await older.sees('.move[aria-current]', '22-18');
    await older.keys('ArrowLeft');
    await older.reads('White to move');
    await older.type('23-19');
    // Closed at once, it has no time to finish anything.
    await older.page.close();
    await you.type('15x22');
    await you.reload();
    assert.match(await listed(you, 2), /11-15 22-18 15x22.*\n.*11-15 23-19/);
  },

  async 'a browser that refuses to store is told of, and the file is offered'(you) {
    await startWithAFriend(you);
    await you.type('11-15');
    await listed(you, 1);
    await refuseToStore(you, true);
    await you.visit('checkers');
    await you.type('22-18');
    await you.paste('[Event "One"] 9-13 * [Event "Two"] 9-14 *');
    await you.sees('.storage-warning:not([hidden])', '3 items');
    assert.match((await you.download('Save the file')).text, /11-15 22-18[^]*"One"[^]*"Two"/);
    await you.fill('Collection', 'Everything');
    await listed(you, 3);
    await refuseToStore(you, false);
    await you.press('Try to store again');
    await you.sees('.storage-warning[hidden]');
    await you.reload();
    assert.match(await listed(you, 3), /11-15 22-18/);
  },

  async 'typed peg games and formulas outlive an example, and a paste finds its own view'(you) {
    await you.visit('checkers');
    await you.paste('9-13');
    await you.sees('.move', '9-13');
    await you.paste(DIMACS);
    await you.sees('.chips', 'x1 = truex2 = true');
    await you.fill('Formula', 'never or solved');
    await you.fill('Examples', 'Four clauses');
    await you.sees('.chips', 'd = ');
    await you.paste('p or (');
    await you.sees('.fault', 'expected a variable');
    await you.drop('game.toml', PEGS);
    await you.reads('Win in 7');
    await you.fill('Examples', 'There and back');
    await you.seesSoMany('button.rule', 3);
    await you.reload();
    assert.match(await listed(you, 5), /9-13[^]*disks = 7[^]*p or \([^]*never or solved[^]*p cnf/);
    await you.hit('.entry', 'disks = 7');
    await you.reads('Win in 7');
    await you.visit('checkers');
    await you.sees('.move', '9-13');
  },

  async 'a collection is searched by words in any order, and explored by position'(you) {
    const game = (black, result, moves) =>
      `[Event "Open 1950"] [Black "${black}"] [White "Long, Asa"] [Result "${result}"] ${moves} *\n`;
    const file = [
      game('Tinsley, M.', '1-0', '11-15 23-19 9-14 22-17'),
      game('Fréd', '0-1', '9-14 23-19 11-15 27-23'),
      game('Other', '1/2-1/2', '10-15').repeat(300),
      game('Faulty', '*', '9-13 9-13'),
    ].join('');
    await you.visit('checkers');
    await you.upload('club.pdn', file);
    await you.sees('.tally', '303 games');
    await you.sees('.toast', '1 with a fault');
    await you.upload('again.pdn', file);
    await you.sees('.toast', 'already');
    await you.reload();
    await you.fill('Search', '1950 asa fred');
    await you.sees('.tally', /^1 game$/);
    await you.hit('.entry', 'Fréd');
    await you.sees('.move', '27-23');
    await you.press('Explorer');
    await you.sees('.next', '10-15300100%');
    for (const move of ['11-15', '23-19', '9-14']) await you.hit('.next', move);
    await you.sees('.explorer', '2 games with');
    assert.deepEqual(await you.texts('.next b'), ['22-17', '27-23']);
    await you.fill('Search the games', 'long tinsley');
    await you.sees('.explorer', '1 game with');
    await you.hit('.found .entry', 'Tinsley');
    await you.sees('.row > .move[aria-current]', '9-14');
    await you.visit('library');
    await you.fill('Collection', 'club.pdn');
    await you.fill('Search', 'other');
    await you.press('Delete these');
    await you.press('Delete for good');
    await you.fill('Search', '');
    await you.sees('.tally', /^3 games$/);
    const { name, text } = await you.download('Export as PDN');
    assert.equal(name, 'club.pdn');
    assert.match(text, /Tinsley[^]*Fréd[^]*Faulty[^]*As written/);
  },
};
