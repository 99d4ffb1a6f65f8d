// What a stranger sees first, on a phone.

import assert from 'node:assert/strict';

const FIRST_SCREEN = {
  checkers: ['.board', '.prompt', '[aria-label=Undo]', '.controls .primary'],
  phutball: ['.board', '.prompt', '[aria-label=Undo]', '.controls .primary'],
  puzzles: ['.board', '.prompt'],
  pegs: ['.peg-stand', '.prompt', '[aria-label=Undo]'],
  sat: ['.sat-frame', '.prompt'],
  library: ['[type=search]'],
};
const SCREENS = [
  [390, 720],
  [360, 640],
  [740, 360],
];

/** Runs in the page. The parts that are not wholly on the screen. */
function outOfView(parts) {
  const { clientWidth, clientHeight, scrollWidth } = document.documentElement;
  const isSeen = (part) => {
    const { top, left, right, bottom, width } = document
      .querySelector(part)
      .getBoundingClientRect();
    return width > 0 && top >= 0 && left >= 0 && right <= clientWidth && bottom <= clientHeight;
  };
  return [...parts.filter((part) => !isSeen(part)), ...(scrollWidth > clientWidth ? ['body'] : [])];
}

export const layout = {
  async 'each view is on a phone’s first screen, with the way to its rules'(you) {
    for (const [view, parts] of Object.entries(FIRST_SCREEN)) {
      await you.visit(view);
      await you.seesSoMany('.prompt.busy', 0);
      for (const screen of SCREENS) {
        await you.resize(...screen);
        const all = [...parts, 'nav [href="#sat"]', '[aria-label="How to play"]'];
        assert.deepEqual(await you.page.evaluate(outOfView, all), [], `${view} at ${screen}`);
      }
    }
    await you.resize(390, 720);
    await you.visit('phutball');
    await you.press('How to play');
    await you.sees('dialog', /Take turns[^]*own goal[^]*corner/);
    await you.press('Close');
    await you.paste('5/5/3x1/2x2/2o2/2x2/2x2/5 u');
    await you.hasPiece('ball 3,4');
    for (const name of ['c4', 'c6', 'c6'])
      await you.page.touchscreen.tap(...(await you.locate(name)));
    await you.sees('.move', 'c4-c6');
  },
};
