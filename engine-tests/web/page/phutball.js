import assert from 'node:assert/strict';

const MAZE = '5/5/3x1/2x2/2o2/2x2/2x2/5 u';

export const phutball = {
  async 'a newcomer plays the engine, and takes a move back'(you) {
    await you.visit('phutball');
    await you.click('h11');
    await you.sees('.row > button.move:nth-child(3)[aria-current]');
    const played = await you.moves();
    assert.equal(played[0], 'h11');
    await you.press('Undo');
    await you.seesSoMany('[data-piece^=man]', 0);
    await you.keys('Control+y');
    await you.sees('.move[aria-current]', played[1]);
    await you.keys('ArrowLeft');
    await you.reads('Play from here');
    assert.deepEqual(await you.moves(), played);
  },

  async 'a jump is entered hop by hop'(you) {
    await you.visit('phutball');
    await you.open(MAZE);
    await you.hasPiece('ball 3,4');
    await you.click('c4');
    await you.sees('.landing.own-goal');
    assert.equal(await you.count('.landing'), 2);
    await you.click('c6');
    await you.sees('.faded[data-piece="man 3,5"]');
    await you.drag('c6', 'e6');
    await you.reads('2 men jumped');
    await you.reload();
    await you.reads('2 men jumped');
    await you.press('Take back a hop');
    await you.reads('1 man jumped');
    assert.equal(await you.count('.faded'), 1);
    await you.press('Stop here');
    await you.reads('Down to move');
    assert.deepEqual(await you.moves(), ['c4-c6']);
  },

  async 'an own goal needs a second word'(you) {
    await you.visit('phutball');
    await you.open(MAZE);
    await you.hasPiece('ball 3,4');
    await you.click('c4', 'c1');
    await you.reads('Stopping is an own goal');
    await you.press('Stop here');
    await you.press('Keep playing');
    assert.deepEqual(await you.moves(), []);
    await you.press('Stop here');
    await you.press('Stop there');
    await you.reads('Down wins by an own goal');
  },

  async 'the keyboard alone can score over the line'(you) {
    await you.visit('phutball');
    await you.open('1x1/1x1/1o1/3/3 u');
    await you.hasPiece('ball 2,3');
    await you.fill('Type a move', 'b4');
    await you.keys('Enter');
    await you.sees('.toast', 'a man is already on that point');
    await you.page.$eval('.board > svg', (board) => board.focus());
    await you.keys('Enter', 'ArrowUp', 'ArrowUp', 'ArrowUp', 'Enter');
    await you.reads('Up wins with a goal');
    assert.deepEqual(await you.moves(), ['b3-N']);
  },

  async 'the engine plays itself to the end'(you) {
    await you.visit('phutball');
    await you.press('New game');
    await you.choose('Just watch');
    await you.choose('5');
    await you.fill('Rows', '5');
    await you.fill('Columns', '5');
    await you.press('Start the game');
    await you.reads('Up wins');
    await you.sees('.moves .result', '1-0');
  },

  async 'analysis shows lines and the threat'(you) {
    await you.visit('phutball');
    await you.open('7/7/7/7/7/7/7/7/3o3/3x3/3x3/3x3/7 u');
    await you.hasPiece('ball 4,5');
    await you.keys('x');
    await you.sees('.line.threat', 'Down wins in 1Threat: d5-d1');
    await you.sees('.arrow.threat');
    await you.sees('.arrow.best');
    await you.sees('.gauge.on[aria-valuenow]');
    await you.open('h11 h9');
    await you.hasPiece('ball 8,10');
    await you.sees('.status', 'Depth');
  },

  async 'a phone has the whole board, and a finger plays'(you) {
    await you.resize(360, 740);
    for (const view of ['sat', 'pegs', 'puzzles', 'checkers', 'phutball']) {
      await you.visit(view);
      assert.ok(await you.page.evaluate(() => document.documentElement.scrollWidth <= 360), view);
    }
    await you.open(MAZE);
    await you.hasPiece('ball 3,4');
    for (const name of ['c4', 'c6', 'c6'])
      await you.page.touchscreen.tap(...(await you.locate(name)));
    await you.sees('.move', 'c4-c6');
  },
};
