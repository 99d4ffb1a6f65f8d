// The rules in brief, with pictures, and the keys.

import { showDialog } from '../dialogs.js';
import { html, svg } from '../dom.js';

/** @import {GameName} from '../types.js' */
/** @typedef {[picture: string, title: string, text: string]} Lesson */

/**
 * A picture is three rows. A capital is a piece that is jumped, `+` is where a piece goes,
 * and `|` a goal line.
 * @type {Record<GameName, Lesson[]>}
 */
const LESSONS = {
  phutball: [
    [
      '..../.ox./....',
      'Place a man',
      'on any empty point. Men belong to nobody: both sides use them.',
    ],
    [
      '..../oXX+/....',
      'Or jump the ball',
      'over a straight run of men, in any of eight directions. They come off. Jump on, or stop.',
    ],
    ['..../oX|./....', 'Score', 'by ending a jump on or over the goal line of your colour.'],
  ],
  checkers: [
    [
      '..../..+./.b..',
      'Step',
      'one square diagonally forward. A man that reaches the far row is a king, and may go backward too.',
    ],
    ['...+/..W./.b..', 'Capture', 'by jumping, whenever you can, and keep jumping while you can.'],
    ['..../..k./....', 'Win', 'by leaving the other side with no move.'],
  ],
};

/** @type {Record<string, string>} */
const KINDS = { o: 'ball', x: 'man', b: 'black-man', k: 'black-king', w: 'white-man' };

const KEYS = [
  ['← →', 'A move back, a move on'],
  ['↑ ↓', 'The start, the end'],
  ['Z Y', 'Undo, redo'],
  ['F', 'Flip the board'],
  ['A', 'Analysis'],
  ['X', "The opponent's threat"],
  ['N', 'New game'],
  ['M', 'Type a move'],
  ['Enter', 'Stop a jump here'],
  ['Backspace', 'Take back a hop'],
  ['Esc', 'Cancel the move'],
  ['1–9', 'Use a rule of the k-peg game'],
  ['Tab', 'To the board, where arrows move and Enter clicks'],
];

/** @param {GameName} game @param {string} rows */
function picture(game, rows) {
  const cells = [...rows.replaceAll('/', '')].map((letter, index) => ({
    letter,
    x: 50 + 100 * (index % 4),
    y: 50 + 100 * Math.floor(index / 4),
  }));
  const [from, to] = ['ob', '+|'].map((letters) =>
    cells.find(({ letter }) => letters.includes(letter)),
  );
  const ground = cells.map(({ x, y }) =>
    game === 'phutball'
      ? svg('path', { class: 'lines', d: `M${x - 50} ${y}h100M${x} ${y - 50}v100` })
      : (x + y) % 200 !== 0 &&
        svg('rect', { class: 'light-square', x: x - 50, y: y - 50, width: 100, height: 100 }),
  );
  const goal =
    to?.letter === '|' &&
    svg(
      'g',
      'goal side-0',
      svg('rect', { x: to.x, width: 400, height: 300 }),
      svg('path', { d: `M${to.x} 0V300` }),
    );
  const rise = game === 'phutball' ? 170 : 0;
  const leap =
    from &&
    to &&
    svg(
      'g',
      'leap',
      svg('path', {
        d: `M${from.x} ${from.y}q${(to.x - from.x) / 2} ${(to.y - from.y) / 2 - rise} ${to.x - from.x} ${to.y - from.y}`,
      }),
      svg('circle', { cx: to.x, cy: to.y, r: 22 }),
    );
  const pieces = cells.map(({ letter, x, y }) => {
    const kind = KINDS[letter.toLowerCase()];
    return kind && svg('use', { href: `#${kind}`, x, y, opacity: letter in KINDS ? 1 : 0.7 });
  });
  return svg(
    'svg',
    { class: `lesson ${game}`, viewBox: '0 0 400 300', 'aria-hidden': 'true' },
    ...ground,
    goal,
    leap,
    ...pieces,
  );
}

/** @param {GameName} game */
export function lessons(game) {
  return html(
    'section',
    'card stack lessons',
    html('h2', {}, 'How to play'),
    ...LESSONS[game].map(([row, title, text]) =>
      html('div', {}, picture(game, row), html('p', {}, html('strong', {}, title), ` ${text}`)),
    ),
  );
}

export function showKeys() {
  showDialog(
    'Keys',
    html(
      'dl',
      'keys',
      ...KEYS.flatMap(([keys, text]) => [
        html('dt', {}, ...keys.split(' ').map((key) => html('kbd', {}, key))),
        html('dd', {}, text),
      ]),
    ),
  );
}
