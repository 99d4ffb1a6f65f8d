import assert from 'node:assert/strict';

export const checkers = {
  async 'captures that share their ends are told apart'(you) {
    await you.visit('checkers');
    await you.open('B:W14,15,22,23,30:B10');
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
    await you.open('W:WK14:B1,10,11,18,19');
    await you.reads('White to move');
    await you.press('Flip the board');
    await you.click(14, 7);
    await you.sees('.move', '14x7x16x23x14');
    await you.seesSoMany('[data-piece]', 2);
  },

  async 'an ending is won from the tables'(you) {
    await you.visit('checkers');
    await you.open('B:WK29:BK18');
    await you.hasPiece('white-king 8,8');
    await you.hit('.switch');
    await you.sees('.table-moves button', '18-14Win in 7');
    for (const value of ['18-22Win in 3', '29-25Loss in 2', '22x29Win in 1']) {
      await you.hit('.table-moves button', value);
    }
    await you.reads('Black wins');
  },

  async 'a timed game starts from a ballot, and is lost on time'(you) {
    await you.visit('checkers');
    await you.press('New game');
    await you.choose('A friend');
    await you.fill('Start', 'Three-move ballot');
    await you.fill('Opening number', '1');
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

  async 'a position is set up, and the draft outlives a reload'(you) {
    await you.visit('checkers');
    await you.press('Edit');
    await you.press('Clear');
    await you.click(29);
    await you.sees('.fault', 'crowning row');
    await you.drag(29, 12);
    await you.choose('White king');
    await you.click(19);
    await you.choose('White');
    await you.reload();
    await you.press('Use this position');
    await you.reads('White to move');
    assert.equal(await you.shared('Position'), 'W:WK19:B12');
  },
};
