import assert from 'node:assert/strict';

const MAZE = '5/5/3x1/2x2/2o2/2x2/2x2/5 u';

export const phutball = {
  async 'a newcomer plays the engine, and takes a move back'(you, page) {
    await you.visit('phutball');
    await you.click('h11');
    await you.sees('.row > button.move:nth-child(3)[aria-current]');
    const played = await you.moves();
    assert.equal(played[0], 'h11');
    await you.press('Undo');
    await page.locator('[data-piece^=man]').first().waitFor({ state: 'detached' });
    await page.keyboard.press('Control+y');
    await you.sees('.move[aria-current]', played[1]);
    await page.keyboard.press('ArrowLeft');
    await you.reads('Play from here');
    assert.deepEqual(await you.moves(), played);
  },

  async 'a jump is entered hop by hop'(you, page) {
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
    await page.reload();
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

  async 'the keyboard alone can score over the line'(you, page) {
    await you.visit('phutball');
    await you.paste('1x1/1x1/1o1/3/3 u');
    await you.hasPiece('ball 2,3');
    await page.getByLabel('Type a move').fill('b4');
    await page.keyboard.press('Enter');
    await you.sees('.toast', 'a man is already on that point');
    await page.locator('.board > svg').focus();
    for (const key of ['Enter', 'ArrowUp', 'ArrowUp', 'ArrowUp', 'Enter'])
      await page.keyboard.press(key);
    await you.reads('Up wins with a goal');
    assert.deepEqual(await you.moves(), ['b3-N']);
  },

  async 'the engine plays itself to the end'(you, page) {
    await you.visit('phutball');
    await you.press('New game');
    await you.choose('Just watch');
    await you.choose('5');
    await page.getByLabel('Rows').fill('5');
    await page.getByLabel('Columns').fill('5');
    await you.press('Start the game');
    await you.reads('Up wins');
    await you.sees('.moves .result', '1-0');
  },

  async 'analysis shows lines and the threat, and ends with its view'(you, page) {
    await you.visit('phutball');
    await you.paste('7/7/7/7/7/7/7/7/3o3/3x3/3x3/3x3/7 u');
    await you.hasPiece('ball 4,5');
    await page.keyboard.press('x');
    await you.sees('.line.threat', 'Down wins in 1Threat: d5-d1');
    await you.sees('.arrow.threat');
    await you.sees('.arrow.best');
    await you.sees('.gauge.on[aria-valuenow]');
    await you.paste('h11 h9');
    await you.hasPiece('ball 8,10');
    await you.sees('.status', 'Depth');
    const isAnalysis = (request) => request.url().endsWith('analyse');
    const ended = page.waitForEvent('requestfailed', isAnalysis);
    await page.getByRole('link', { name: 'k-Peg' }).click();
    await ended;
  },

  async 'a phone has the whole board, and a finger plays'(you, page) {
    await page.setViewportSize({ width: 360, height: 740 });
    await page.emulateMedia({ colorScheme: 'dark' });
    for (const view of ['sat', 'pegs', 'puzzles', 'checkers', 'phutball']) {
      await you.visit(view);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, view);
    }
    await you.paste(MAZE);
    await you.hasPiece('ball 3,4');
    for (const name of ['c4', 'c6', 'c6']) await page.touchscreen.tap(...(await you.locate(name)));
    await you.sees('.move', 'c4-c6');
  },
};
