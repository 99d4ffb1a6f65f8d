// The dialog that starts a game.

import { Refusal } from '../api.js';
import { report, showDialog } from '../dialogs.js';
import { html } from '../dom.js';
import {
  faultLine,
  field,
  form,
  levelField,
  menu,
  numberField,
  segments,
  sizeFields,
  submitButton,
} from '../forms.js';
import { keep, recall } from '../storage.js';
import { SIDES, TITLES, sideBadge } from '../words.js';
import { BallotList } from './ballots.js';
import { newGame, plainFile } from './session.js';

/** @import {Ballot, GameName, Start} from '../types.js' */
/** @import {Saved} from './session.js' */
/** @typedef {typeof USUAL} Choices */

const USUAL = {
  against: 'engine',
  level: 2,
  side: 0,
  isTimed: false,
  minutes: 5,
  increment: 3,
  rows: 19,
  columns: 15,
  goal: 'end-of-move',
  cornerExit: true,
  book: '',
};

/** @param {GameName} game @param {(saved: Saved) => unknown} begin */
export function askForNewGame(game, begin) {
  const choices = recall(`${game}-new`, { ...USUAL });
  /** @type {<K extends keyof Choices>(key: K) => (value: Choices[K]) => void} */
  const set = (key) => (value) => {
    choices[key] = value;
    reveal();
  };
  const level = levelField(choices.level, set('level'));
  const side = segments(
    'You play',
    [
      [0, sideBadge(game, 0), SIDES[game][0]],
      [1, sideBadge(game, 1), SIDES[game][1]],
    ],
    choices.side,
    set('side'),
  );
  const times = html(
    'fieldset',
    'pair',
    numberField('Minutes each', [1, 180], choices.minutes, set('minutes')),
    numberField('Seconds added a move', [0, 180], choices.increment, set('increment')),
  );
  const ballots = new BallotList();
  const chooseDeck = (/** @type {string} */ book) => ballots.show((choices.book = book));
  function reveal() {
    level.hidden = choices.against === 'friend';
    side.hidden = choices.against !== 'engine';
    times.hidden = times.disabled = !choices.isTimed;
  }
  reveal();
  chooseDeck(choices.book);
  const rules =
    game === 'phutball'
      ? [
          sizeFields(choices),
          html(
            'details',
            {},
            html('summary', {}, 'Rule options'),
            html(
              'div',
              'stack',
              segments(
                'A goal counts',
                [
                  ['end-of-move', 'When the move ends'],
                  ['on-landing', 'On landing'],
                ],
                choices.goal,
                set('goal'),
              ),
              segments(
                'The ball may score through a corner',
                [
                  [true, 'Yes'],
                  [false, 'No'],
                ],
                choices.cornerExit,
                set('cornerExit'),
              ),
            ),
          ),
        ]
      : [
          field(
            'Start',
            menu(
              'Start',
              [
                ['', 'The usual start'],
                ['three-move', 'Three-move ballot'],
                ['eleven-man', '11-man ballot'],
              ],
              choices.book,
              chooseDeck,
            ),
          ),
          ballots.element,
        ];
  const fault = faultLine();
  const submit = async () => {
    try {
      keep(`${game}-new`, choices);
      const ballot = choices.book ? await ballots.draw() : null;
      if (ballot === undefined) throw new Refusal('no opening has all those words');
      dialog.close();
      begin(prepare(game, choices, ballot));
    } catch (error) {
      report(error, fault);
    }
  };
  const dialog = showDialog(
    `New game of ${game === 'phutball' ? TITLES[game] : game}`,
    form(
      submit,
      segments(
        'Opponent',
        [
          ['engine', 'The engine'],
          ['friend', 'A friend'],
          ['itself', 'Just watch'],
        ],
        choices.against,
        set('against'),
      ),
      level,
      side,
      ...rules,
      segments(
        'Clock',
        [
          [false, 'None'],
          [true, 'Timed'],
        ],
        choices.isTimed,
        set('isTimed'),
      ),
      times,
      fault,
      submitButton('Start the game'),
    ),
  );
}

/** @param {GameName} game @param {Choices} choices @param {Ballot | null} ballot */
function prepare(game, choices, ballot) {
  const { against, level, side, rows, columns, goal, cornerExit, book } = choices;
  /** @type {Start} */
  const start =
    game === 'phutball' ? { game, size: `${rows}x${columns}`, goal, cornerExit } : { game };
  const file = plainFile({ ...start, position: ballot?.position }, ballot?.moves);
  const name = ballot?.traditionalName ? `, ${ballot.traditionalName}` : '';
  if (ballot) file.tags.push(['Opening', `${book} ballot ${ballot.name}${name}`]);
  const isEngine = (/** @type {number} */ each) =>
    against === 'itself' || (against === 'engine' && each !== side);
  const time = choices.minutes * 60_000;
  return newGame(file, {
    at: file.line.plies.map(() => 0),
    levels: [0, 1].map((each) => (isEngine(each) ? level : 0)),
    clock: choices.isTimed ? { left: [time, time], increment: choices.increment * 1000 } : null,
    // In Phutball, Down goes down the screen whoever plays it.
    flipped: game === 'checkers' && against === 'engine' && side === 1,
  });
}
