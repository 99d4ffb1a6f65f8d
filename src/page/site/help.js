// Each view's game for someone who has never heard of it, and the keys.

import { showDialog } from './dialogs.js';
import { html, svg } from './dom.js';

/** @import {ViewName} from './types.js' */
/** @typedef {[picture: string, title: string, text: string]} Lesson */

/**
 * A picture is three rows. A capital is a piece that is jumped, `+` is where a piece goes,
 * and `|` a goal line.
 * @type {Lesson[]}
 */
const PHUTBALL = [
  [
    '',
    'Phutball',
    'is football for two, on a grid. Up attacks the top line and moves first, and Down attacks the bottom. Take turns, and in each turn do one of two things.',
  ],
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
  [
    '..../oX|./....',
    'Score',
    'by ending a jump on or over the line that you attack. Ending on the other line is an own goal, and loses.',
  ],
  [
    '',
    'The sides are closed,',
    'but the ball may score diagonally through a corner. A position that comes three times is a draw.',
  ],
];

/** @type {Record<ViewName, Lesson[]>} */
const LESSONS = {
  phutball: PHUTBALL,
  puzzles: [
    [
      '',
      'A puzzle',
      'asks you to score in a few moves of your own. The engine defends between them.',
    ],
    ...PHUTBALL,
  ],
  checkers: [
    [
      '',
      'Checkers',
      'is played on the dark squares. Black moves first, and then the sides take turns.',
    ],
    [
      '..../..+./.b..',
      'Step',
      'one square diagonally forward. A man that reaches the far row is a king, and may go backward too.',
    ],
    [
      '...+/..W./.b..',
      'Capture',
      'by jumping an enemy piece, whenever you can, and keep jumping while you can.',
    ],
    ['..../..k./....', 'Win', 'by taking or blocking all the pieces of the other side.'],
    [
      '',
      'It is a draw',
      'when a position comes three times, or after 40 moves each with no capture and no man moved.',
    ],
  ],
  pegs: [
    [
      '',
      'Take turns',
      'with the engine. In your turn you use one rule from the list, which both players share.',
    ],
    [
      '',
      'A rule',
      'has a number for each peg: “−1\u00a0+1\u00a00” moves a disk from peg 1 to peg 2. You cannot use it if a peg has too few disks.',
    ],
    [
      '',
      'You win',
      'by getting the last of the disks onto the last peg. You lose if you have no move.',
    ],
    [
      '',
      'The engine',
      'has worked out every position, and never errs. “Win in 5” means a sure win in 5 plies: that is 5 moves, counting both yours and its own.',
    ],
  ],
  sat: [
    [
      '',
      'A formula',
      'is a list of clauses such as “a or b or not c”. It is satisfiable if each variable can be made true or false so that every clause holds.',
    ],
    [
      '..../oXX+/....',
      'In Phutball',
      'the ball jumps runs of men, which then come off. One move may be many jumps.',
    ],
    [
      '',
      'On this board',
      'the ball crosses once for each variable, on its true row or its false one. That cuts the columns that the choice makes false. To score, it needs one whole column in each clause.',
    ],
    [
      '',
      'So',
      'seeing whether one move can win is as hard as 3-SAT, for which no quick way is known.',
    ],
  ],
  library: [
    [
      '',
      'Open',
      'a PDN file, and its games become a collection. You can also drop it on the page.',
    ],
    [
      '',
      'Search',
      'by any words: players, event, year or result. Export and Delete take all that is found.',
    ],
    [
      '',
      'Explorer,',
      'beside a board, finds the games that reach its position, by any order of moves.',
    ],
  ],
};

/** @type {Record<string, string>} */
const KINDS = { o: 'ball', x: 'man', b: 'black-man', k: 'black-king', w: 'white-man' };

const KEYS = [
  ['← →', 'A move back, a move on'],
  ['↑ ↓', 'The start, the end'],
  ['V', 'Into the next variation of this move'],
  ['Z Y', 'Undo, redo'],
  ['F', 'Flip the board'],
  ['A', 'Analysis'],
  ['X', "The opponent's threat"],
  ['R E', 'Review, explorer'],
  ['N', 'New game'],
  ['M', 'Type a move'],
  ['Enter', 'Stop a jump here'],
  ['Backspace', 'Take back a hop'],
  ['Esc', 'Cancel the move, or leave a text box'],
  ['1–9', 'Use a rule of the k-peg game'],
  ['Tab', 'To the board, where arrows move and Enter clicks'],
];

/** @param {string} rows */
function picture(rows) {
  const game = rows.includes('o') ? 'phutball' : 'checkers';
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

/** @param {ViewName} view */
function paragraphs(view) {
  const paragraph = (/** @type {Lesson} */ [rows, title, text]) =>
    html('div', {}, rows && picture(rows), html('p', {}, html('strong', {}, title), ` ${text}`));
  return html('div', 'stack lessons', ...LESSONS[view].map(paragraph));
}

/** @param {ViewName} view */
function heading(view) {
  return view === 'sat' || view === 'library' ? 'How it works' : 'How to play';
}

/** @param {ViewName} view */
export function lessons(view) {
  return html('section', 'card stack', html('h2', {}, heading(view)), paragraphs(view));
}

/** @param {ViewName} view */
export function showHelp(view) {
  showDialog(heading(view), paragraphs(view));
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
