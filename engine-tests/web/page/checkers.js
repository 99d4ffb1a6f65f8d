import assert from 'node:assert/strict';

export const checkers = {
  async 'captures that share their ends are told apart'(you) {
    await you.visit('checkers');
    await you.paste('B:W14,15,22,23,30:B10');
    await you.reads('A capture must be made');
    await you.drag(10, 26);
    await you.reads('Two captures end there');
    await you.click(19);
    await you.reads('White to move');
    await you.drag(30, 23);
    await you.reads('White wins');
    assert.deepEqual(await you.moves(), ['10x19x26', '30x23']);
  },

  async 'a king goes round in a circle'(you) {
    await you.visit('checkers');
    await you.paste('W:WK14:B1,10,11,18,19');
    await you.reads('White to move');
    await you.press('Flip the board');
    await you.click(14, 7);
    await you.sees('.move', '14x7x16x23x14');
    await you.seesSoMany('[data-piece]', 2);
  },

  async 'an ending is won from the tables'(you) {
    await you.visit('checkers');
    await you.paste('B:WK29:BK18');
    await you.hasPiece('white-king 8,8');
    await you.hit('.switch');
    await you.sees('.table-moves button', '18-14Win in 7');
    await you.fill('Who plays White', 'saltus 6');
    await you.hit('.table-moves button', '18-22Win in 3', { count: 2, delay: 60 });
    await you.hit('.table-moves button', '22x29Win in 1');
    await you.reads('Black wins');
    await you.paste(
      '[FEN "B:WK18,K32:BK12"] 1. 12-16 18-23 2. 16-12 23-18 3. 12-16 18-23 4. 16-12 *',
    );
    await you.sees('.result', '*');
    await you.keys('ArrowDown');
    await you.sees('.table-moves button', '23-18Draw');
  },

  async 'a timed game starts from a ballot, and is lost on time'(you) {
    await you.visit('checkers');
    await you.press('New game');
    await you.choose('A friend');
    await you.fill('Start', 'Three-move ballot');
    await you.fill('Search', '5-9 21-17');
    await you.hit('.entry', '19-13 21-17 5-9Edinburgh');
    await you.choose('Timed');
    await you.fill('Minutes each', '1');
    await you.fill('Seconds added a move', '120');
    await you.press('Start the game');
    await you.reads('White to move');
    assert.deepEqual(await you.moves(), ['9-13', '21-17', '5-9']);
    await you.click(25, 21);
    await you.reads('Black to move');
    await you.sees('.far .clock', /^2:\d\d$/);
    await you.press('Pause');
    await you.skipSeconds(300);
    await you.press('Resume');
    await you.sees('.near .clock.running', /^0:[345]\d$/);
    await you.skipSeconds(60);
    await you.reads('White wins on time');
    await you.reload();
    await you.reads('White wins on time');
  },

  async 'a position is set up, and the draft outlives a reload and another game'(you) {
    await you.visit('checkers');
    await you.press('Edit');
    await you.press('Clear');
    await you.sees('.fault', 'would be over');
    await you.click(29);
    await you.sees('.fault', 'crowning row');
    await you.drag(29, 12);
    const [x, y] = await you.locate(12);
    await you.page.mouse.move(x, y);
    await you.page.mouse.down();
    await you.page.mouse.move((await you.locate(8))[0], y, { steps: 3 });
    await you.page.mouse.up();
    await you.choose('White king');
    await you.click(19);
    await you.choose('White');
    await you.reload();
    await you.paste('9-13');
    await you.sees('.move', '9-13');
    await you.press('Edit');
    await you.press('Use this position');
    await you.reads('White to move');
    assert.equal(await you.shared('Position'), 'W:WK19:B12');
    await you.press('Share');
    await you.press('Picture');
    const plain = await you.download('Save the picture');
    await you.fill('Caption', 'White <to> play');
    const pictures = [plain.text, (await you.download('Save the picture')).text];
    for (const option of ['Flipped', 'Black and white']) {
      await you.hit('.checkbox', option);
      pictures.push((await you.download('Save the picture')).text);
    }
    assert.match(plain.name, /\.svg$/);
    assert.match(pictures[1], /White &lt;to/);
    assert.equal(new Set(pictures).size, 4);
    await you.until(() => you.page.$eval('.preview', (image) => image.naturalWidth), 'a preview');
  },
};
