// A finished game never changes, and what is saved agrees with the screen.

import assert from 'node:assert/strict';

const GAME = '[Black "Tinsley"] [White "Long"] [Result "0-1"] 1. 11-15 22-18 2. 15x22 0-1';
/** Black wins with 18-22, since the king must come out to be taken. */
const ENDING = 'B:WK29:BK18';
/** Up could score at once, and instead lets Down do it. */
const BLUNDER = '[GameType "Phutball"] [Position "3/1x1/1o1/3/3 u"] 1. b2 b3-b1 *';

const flat = (text) => text.replace(/\s+/g, ' ');

async function assertSaved(you, pattern) {
  assert.match(flat(await you.shared('Game')), pattern);
}

export const records = {
  async 'moves are tried, also by the engine, beside a game that was opened'(you) {
    await you.visit('checkers');
    await you.paste(GAME);
    await you.sees('.player', 'Long');
    const record = await you.shared('Game');
    await you.keys('ArrowDown');
    await you.reads('White wins');
    await you.fill('Who plays White', 'saltus 1');
    await you.sees('.tried .move[aria-current]', 'x');
    await you.reload();
    await you.sees('.tried .move[aria-current]', 'x');
    await assertSaved(you, /"0-1".*"Tinsley".*"Long".* 2\. 15x22 \(2\. 15x22 2\dx1\d\) \*$/);
    await you.press('Delete from here');
    await you.seesSoMany('.tried', 0);
    assert.equal(await you.shared('Game'), record);

    await you.fill('Who plays White', 'Person');
    await you.keys('ArrowUp');
    await you.reads('Black to move');
    await you.type('9-13');
    await you.press('Make a new game');
    await you.sees('.row > .move', '9-13');
    await assertSaved(you, /^\[GameType "21"\] \[Result "\*"\] 1\. 9-13 \*$/);
    await you.visit('library');
    await you.hit('.entry', 'Tinsley');
    await you.sees('.tried', '9-13');
    await assertSaved(you, /"0-1".*"Tinsley".*"Long".* 1\. 11-15 \(1\. 9-13\) 22-18 2\. 15x22 \*$/);
  },

  async 'a problem that is played out is a game with its own result'(you) {
    await you.visit('checkers');
    await you.paste(`[Event "Problem"] [FEN "${ENDING}"] [Result "1/2-1/2"] *`);
    await you.hasPiece('white-king 8,8');
    for (const move of ['18-22', '29-25', '22x29']) await you.type(move);
    await you.reads('Black wins');
    await you.sees('.result', '1-0');
    await assertSaved(you, /"1-0".*18-22/);
    await you.visit('library');
    await you.seesSoMany('.listed', 2);
    assert.deepEqual(await you.texts('.entry b'), ['1-0', '1/2-1/2']);
  },

  async 'a resignation stands, and playing on is another game'(you) {
    await you.visit('checkers');
    await you.paste(ENDING);
    await you.hasPiece('white-king 8,8');
    for (const move of ['18-22', '29-25']) await you.type(move);
    await you.press('Resign');
    await you.press('Resign');
    await you.reads('White wins by resignation');
    const link = await you.shared('Link');
    await you.press('Play on');
    await you.reads('Black to move');
    await you.type('22x29');
    await you.reads('Black wins');
    await assertSaved(you, /^(?!.*resignation).*"1-0"/);
    await you.visit(link.split('#')[1]);
    await you.reads('White wins by resignation');
    await assertSaved(you, /"0-1".*29-25 \*$/);
  },

  async 'a loss that is undone and turned into a win is still a loss'(you) {
    await you.visit('phutball');
    await you.paste('3/1x1/1o1/3/3 u');
    await you.hasPiece('ball 2,3');
    for (const move of ['b2', 'b3-b1']) await you.type(move);
    await you.reads('Down wins');
    await you.keys('ArrowUp');
    await you.reads('Up to move');
    await you.type('b3-b5');
    await you.reads('In this line: Up wins');
    await you.sees('.result', '0-1');
    await assertSaved(you, /"0-1".* 1\. b2 \(1\. b3-b5\) b3-b1 \*$/);
  },

  async 'a flag that falls after Undo ends the game there'(you) {
    await you.visit('checkers');
    await you.press('New game');
    await you.choose('A friend');
    await you.choose('Timed');
    await you.press('Start the game');
    await you.sees('.clock:not([hidden])', '5:00');
    for (const move of ['11-15', '23-19']) await you.type(move);
    await you.press('Undo');
    await you.press('Play from here');
    await you.sees('.clock.running');
    await you.skipSeconds(400);
    await you.reads('Black wins on time');
    await you.sees('.tried', '23-19');
    await assertSaved(you, /"1-0".*"on time".* 1\. 11-15 \(1\. 11-15 23-19\) \*$/);
  },

  async 'nobody moves for the engine, and the record names its level'(you) {
    await you.visit('checkers');
    await you.press('New game');
    await you.fill('Level', '1.4');
    await you.choose('White');
    await you.press('Start the game');
    await you.reads('White to move');
    const played = await you.moves();
    await you.press('Undo');
    await you.reads('Play from here');
    await you.click(9, 13, 12, 16);
    await you.fill('Type a move', '10-14');
    await you.keys('Enter', 'Escape');
    await you.sees('.toast', 'The engine plays Black');
    await you.keys('ArrowRight');
    await you.reads('White to move');
    await assertSaved(you, new RegExp(`"saltus level 1.4".* 1\\. ${played} \\*$`));
  },

  async 'one click reviews a game, and the mistake is tried again'(you) {
    await you.visit('phutball');
    await you.paste(BLUNDER);
    await you.sees('.result', '0-1');
    await you.press('Review');
    await you.reads('1. b2?? turned the gameBetter was b3-b5');
    await you.sees('.graph .blunder');
    await you.sees('.arrow.better');
    await you.reload();
    await you.press('Try again');
    await you.reads('Find a better move for Up');
    await you.click('b3', 'b5');
    await you.reads('In this line: Up wins');
    await you.sees('.toast', 'b3-b5 is the move');
    assert.deepEqual(await you.moves(), ['b2??', 'b3-b1']);
  },
};
