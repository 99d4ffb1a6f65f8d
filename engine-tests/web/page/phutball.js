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
    await you.paste(MAZE);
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
    await you.paste(MAZE);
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
    await you.paste('1x1/1x1/1o1/3/3 u');
    await you.hasPiece('ball 2,3');
    await you.fill('Type a move', 'b4');
    await you.keys('Enter');
    await you.sees('.toast', '“b4” is illegal: a man is already on that point');
    await you.page.$eval('.board > svg', (board) => board.focus());
    await you.keys('Enter', 'ArrowUp', 'ArrowUp', 'ArrowUp', 'Enter');
    await you.reads('Up wins with a goal');
    assert.deepEqual(await you.moves(), ['b3-N']);
  },

  async 'the engine plays itself to the end'(you) {
    await you.visit('phutball');
    await you.press('New game');
    await you.choose('Just watch');
    await you.fill('Level', '5');
    await you.fill('Rows', '5');
    await you.fill('Columns', '5');
    await you.press('Start the game');
    await you.reads('Up wins');
    await you.sees('.moves .result', '1-0');
  },

  async 'analysis shows lines and the threat'(you) {
    await you.visit('phutball');
    await you.paste('7/7/7/7/7/7/7/7/3o3/3x3/3x3/3x3/7 u');
    await you.hasPiece('ball 4,5');
    await you.keys('x');
    await you.sees('.line.threat', 'Down wins in 1Threat: d5-d1');
    await you.sees('.arrow.threat');
    await you.sees('.arrow.best');
    await you.sees('.gauge.on[aria-valuenow]');
    await you.paste('h11 h9');
    await you.hasPiece('ball 8,10');
    await you.sees('.status', 'Depth');

    // However the lines change meanwhile, the focus stays and a slow click plays.
    await you.page.evaluate(() => document.querySelector('button.line').focus());
    await you.keys('f');
    await you.until(
      () => you.page.evaluate(() => document.activeElement.matches('.line')),
      'focus',
    );
    await you.paste('h11 h13');
    await you.sees('.move', 'h13');
    await you.page.mouse.move(...(await you.aim('button.line')));
    await you.page.mouse.down();
    await you.keys('x');
    await you.sees('.status', 'Depth');
    await you.page.mouse.up();
    await you.seesSoMany('[data-piece^=man]', 1);
  },

  async 'a landing through a corner is whole, and takes a click'(you) {
    await you.visit('phutball');
    await you.paste('x2/1o1/3 u');
    await you.hasPiece('ball 2,2');
    await you.click('b2');
    await you.sees('.landing.scores');
    const left = (part) => you.page.$eval(part, (it) => it.getBoundingClientRect().left);
    assert.ok((await left('.landing.scores')) >= (await left('.board > svg')));
    await you.hit('.landing.scores');
    await you.reads('Up wins');
  },
};
