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
    await you.reads('That is not the move');
    await you.press('Try again', { count: 2, delay: 150 });
    await you.reads('Score in 2 moves');
    assert.equal(await you.count('.arrow'), 0);
    assert.equal(await you.count('[data-piece]'), 1);
  },

  async 'the peg engine is beaten with its own values, though a request fails'(you) {
    await you.visit('pegs');
    await you.fill('Examples', 'Take one, two or three');
    await you.reads('Win in 5Your move');
    await you.keys('2');
    await you.reads('The engine is moving');
    await you.page.evaluate(() => (window.rig.isCutOff = true));
    await you.reads('No answer');
    await you.page.evaluate(() => (window.rig.isCutOff = false));
    await you.press('Try again');
    for (const plies of [3, 1]) await you.hit('button.rule', `Win in ${plies}`);
    await you.reads('You win');
    await you.press('Undo');
    await you.reads('Win in 1');
    await you.fill('The game in TOML', 'pegs = 99\ndisks = 1\nrules = []');
    await you.press('Solve');
    await you.sees('.fault', 'up to 32 pegs');
    assert.equal(await you.count('button.rule'), 0);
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
    await you.fill('Formula', 'p and false');
    assert.deepEqual(await you.texts('.answer'), ['']);
    await you.reload();
    await you.sees('.answer', 'Unsatisfiable');
    await build('(p q');
    await you.sees('.fault', /expected ["“]or["”] or/);
    assert.deepEqual(await you.texts('.answer'), ['']);
    const chain = Array.from({ length: 199 }, (_, at) => `-${at + 1} ${at + 2} 0`);
    await you.paste(['p cnf 200 200', '1 0', ...chain, '%', '0'].join('\n'));
    await you.sees('.answer', 'Satisfiable');
    assert.match(await you.value('Assignment'), /^(x\d+ = true(, |$)){200}/);
  },
};
