// Puzzles, pegs and formulas.

import assert from 'node:assert/strict';

/** Asks for a hint, and plays the move that it draws. */
async function followHint(you) {
  await you.press('Hint');
  await you.sees('.arrow.best');
  // An arrow's head and its dots are on the landings, and a ring is on the point for a man.
  const points = await you.page.evaluate(() => {
    const place = (element, x, y) => new DOMPoint(x, y).matrixTransform(element.getScreenCTM());
    const dots = [...document.querySelectorAll('.ring circle, .core circle')];
    const all = dots.map((dot) => place(dot, dot.cx.baseVal.value, dot.cy.baseVal.value));
    const [ball, head] = ['[data-piece^=ball]', '.core [transform]'].map((part) =>
      document.querySelector(part),
    );
    return (head ? [place(ball), ...all, place(head)] : all).map(({ x, y }) => [x, y]);
  });
  for (const point of points) await you.page.mouse.click(...point);
  if (points.length > 1) await you.keys('Enter');
}

export const theory = {
  async 'a new puzzle is solved from its hints'(you) {
    await you.plant({ 'saltus.v1.puzzles': { seed: 1 } });
    await you.visit('puzzles');
    await followHint(you);
    await you.reads('Right. Keep going');
    await followHint(you);
    await you.reads('Solved');
    await you.sees('.note', 'Solved at the first try: 0');
  },

  async 'a puzzle refutes a wrong move'(you) {
    const start = { game: 'phutball', position: '3/3/1o1/3/3 u' };
    await you.plant({ 'saltus.v1.puzzles': { length: 2, start } });
    await you.visit('puzzles');
    await you.reads('Score in 2 moves');
    await you.click('a1');
    await you.reads('Not that one');
    await you.press('Try again');
    await you.reads('Score in 2 moves');
    assert.equal(await you.count('[data-piece]'), 1);
  },

  async 'the peg table is beaten with its own values'(you) {
    await you.visit('pegs');
    await you.fill('Examples', 'Take one, two or three');
    for (const plies of [5, 3, 1]) {
      await you.hit('button.rule', `Win in ${plies}`);
    }
    await you.reads('First wins');
    await you.press('Undo');
    await you.reads('Win in 1');
    await you.fill('The game in TOML', 'pegs = 99\ndisks = 1\nrules = []');
    await you.press('Solve');
    await you.sees('.fault', 'up to 32 pegs');
  },

  async 'a formula becomes a board, and its ball reaches the goal'(you) {
    await you.visit('sat');
    const build = async (formula) => {
      await you.fill('Formula', formula);
      await you.press('Build the board');
    };
    await build('(p or q) and not p');
    await you.sees('.chips', 'p = falseq = true');
    await you.aim('button', 'Play', true);
    const [ball, goal] = await Promise.all(
      ['.moving use', '.sat-board .goal rect'].map((part) =>
        you.page.$eval(part, (it) => it.getBoundingClientRect().toJSON()),
      ),
    );
    assert.ok(ball.y + ball.height / 2 > goal.y);
    await build('p and not p');
    await you.reads('No jump scores');
    await build('p or');
    await you.sees('.fault', 'expected a variable');
  },
};
