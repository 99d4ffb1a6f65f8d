// The k-peg game: every rule with its exact value, and play against the engine, which has solved it.

import { Latest, Refusal, ask, explain, pause, wasAbandoned } from '../api.js';
import { Prompt } from '../board/prompt.js';
import { button, clickable, counted, html, iconButton } from '../dom.js';
import { segments } from '../forms.js';
import { lessons } from '../help.js';
import { refill } from '../presses.js';
import { keep, recall } from '../storage.js';
import { verdictChip } from '../words.js';
import { introduction, layout, panel } from './layout.js';
import { PegStand, signed } from './peg-stand.js';
import { Source } from './source.js';

/** @import {PegRule, PegTable} from '../types.js' */

const ABOUT = 'Two players move disks between pegs. Choose an example, or write rules of your own.';
const REPLY_MS = 900;
const PLAYERS = ['First', 'Second'];
/** With more pegs or longer numbers, a rule is listed by the pegs that it touches. */
const MOST = { columns: 6, change: 9 };

/** @type {[string, string][]} */
const EXAMPLES = [
  [
    `pegs = 5
disks = 6
rules = [
  [-1,  1,  0,  0,  0],
  [ 0, -1,  1,  0,  0],
  [ 0,  0, -1,  1,  0],
  [ 0,  0,  0, -1,  1],
  [-1,  0,  0,  0,  1],
  [ 0,  2, -2,  0,  0],
  [ 0, -3,  0,  3,  0],
]`,
    'A tower of six',
  ],
  [
    'pegs = 2\ndisks = 10\nrules = [\n  [-1, 1],\n  [-2, 2],\n  [-3, 3],\n]',
    'Take one, two or three',
  ],
  [
    'pegs = 3\ndisks = 3\nrules = [\n  [-1,  1,  0],\n  [ 0, -1,  1],\n  [ 1, -1,  0],\n]',
    'There and back',
  ],
];

export class PegView {
  source = new Source(
    'pegs',
    { label: 'The game in TOML', rows: 12, action: 'Solve', examples: EXAMPLES },
    { edited: () => this.#withdraw(), submitted: () => this.#go([]) },
  );
  /** The moves are those of the game in `toml`. `machine` is the engine's side, or -1. */
  #state = recall('pegs', { toml: '', moves: /** @type {string[]} */ ([]), machine: 1 });
  #stand = new PegStand();
  #prompt = new Prompt();
  #rules = html('div', 'rules');
  #played = html('p', 'note');
  #about = html('p', 'note');
  #work = new Latest();

  constructor() {
    /** @type {[number, string][]} */
    const seats = [
      [1, 'First'],
      [0, 'Second'],
      [-1, 'Both'],
    ];
    const seat = segments('You play', seats, this.#state.machine, (side) => {
      this.#state.machine = side;
      this.#resume();
    });
    const heading = html('div', {}, html('h2', {}, 'Rules'), this.#about);
    this.element = layout('wide pegs', {
      stage: [
        html('div', 'card scroller table', this.#stand.element),
        this.#prompt.element,
        lessons('pegs'),
      ],
      panel: panel(heading, this.#rules, seat, this.#played),
      side: [introduction('The k-peg game', ABOUT, this.source.element)],
    });
  }

  enter() {
    this.#resume();
  }

  leave() {
    this.#work.restart();
  }

  keys() {
    const rules = [...this.#rules.querySelectorAll('button')].map((rule, index) => [
      index + 1,
      () => rule.click(),
    ]);
    return { ...Object.fromEntries(rules), z: () => this.#undo(), ArrowLeft: () => this.#undo() };
  }

  #resume() {
    return this.#go(this.source.text === this.#state.toml ? this.#state.moves : []);
  }

  /** Goes back to the person's last turn. */
  #undo() {
    const { toml, moves, machine } = this.#state;
    const plies = (moves.length - 1) % 2 === machine ? moves.length - 2 : moves.length - 1;
    if (plies >= 0 && toml === this.source.text) this.#go(moves.slice(0, plies));
  }

  /** Takes away the answer, which is no longer that of the text. */
  #withdraw() {
    this.#work.restart();
    this.element.classList.add('unanswered');
    refill(this.#rules);
    this.#about.textContent = this.#played.textContent = '';
    const actions = [button('Solve it', null, () => this.source.submit(), 'primary')];
    this.#prompt.say({ title: 'Not solved yet', actions });
  }

  /** @param {string[]} moves */
  async #go(moves) {
    const [state, toml] = [this.#state, this.source.text];
    const isNew = toml !== state.toml;
    if (isNew) {
      this.#withdraw();
      this.#prompt.say({ title: 'Solving', tone: 'busy' });
    }
    const signal = this.#work.restart();
    this.source.fault.textContent = '';
    try {
      const table = await ask('pegs', { toml, moves }, signal);
      if (isNew) scrollTo(0, 0);
      this.#stand.show(table.counts, !isNew && moves.length !== state.moves.length);
      keep('pegs', Object.assign(state, { toml, moves }));
      this.#render(table);
      if (table.best === null || table.turn !== state.machine) return;
      await pause(REPLY_MS, signal);
      await this.#go([...moves, table.best]);
    } catch (error) {
      if (wasAbandoned(error)) return;
      if (isNew && error instanceof Refusal) this.source.fault.textContent = explain(error);
      const actions = [button('Try again', null, () => this.#go(moves))];
      this.#prompt.say({ title: 'No answer', detail: explain(error), tone: 'warning', actions });
    }
  }

  /** @param {PegTable} table */
  #render(table) {
    const { counts, turn, rules, states } = table;
    const { moves, machine } = this.#state;
    const isSmall = (/** @type {number} */ change) => Math.abs(change) <= MOST.change;
    const isCompact =
      counts.length <= MOST.columns && rules.every(({ changes }) => changes.every(isSmall));
    const heading = html(
      'div',
      'rule heading',
      html('span', 'number', 'Peg'),
      html('span', 'changes', ...counts.map((_, peg) => html('span', {}, String(peg + 1)))),
      html('span', 'value'),
    );
    this.element.classList.remove('unanswered');
    refill(
      this.#rules,
      isCompact && heading,
      ...rules.map((rule) => this.#ruleRow(rule, isCompact, turn !== machine)),
    );
    this.#about.textContent = `A rule takes disks from pegs (−) and puts them on others (+). Its label
      says how the game ends if it is used now. All ${counted(states, 'position')} are solved.`;
    this.#played.textContent = moves.length > 0 ? `Rules used: ${moves.join(', ')}` : '';
    const actions = [
      iconButton('Undo', 'undo', () => this.#undo()),
      iconButton('Start again', 'restart', () => this.#go([])),
    ];
    for (const action of actions) action.disabled = moves.length === 0;
    this.#prompt.say({ ...this.#standing(table), actions });
  }

  /** @param {PegTable} table */
  #standing({ counts, turn, value, best }) {
    const { machine } = this.#state;
    /** @type {(side: number, you: string, other: string) => string} */
    const tell = (side, you, other) => {
      if (machine < 0) return `${PLAYERS[side]} ${other}`;
      return side === machine ? `The engine ${other}` : you;
    };
    if (best === null) {
      const isGoal = counts.slice(0, -1).every((count) => count === 0);
      const detail = isGoal
        ? 'All the disks are on the last peg.'
        : `${tell(turn, 'You have no move', 'has no move')}.`;
      return { title: tell(1 - turn, 'You win', 'wins'), detail, tone: 'over' };
    }
    if (turn === machine) return { title: 'The engine is moving', tone: 'busy' };
    const detail =
      value.result === 'draw' ? 'Choose a rule. Best play goes on for ever.' : 'Choose a rule.';
    return { title: tell(turn, 'Your move', 'to move'), detail, badge: verdictChip(value) };
  }

  /** @param {PegRule} rule @param {boolean} isCompact @param {boolean} isOwnTurn */
  #ruleRow({ text, changes, value }, isCompact, isOwnTurn) {
    const cells = changes.map((change, peg) => {
      if (change === 0) return isCompact && html('span', 'none', '·');
      return html(
        'span',
        change > 0 ? 'gain' : 'cost',
        isCompact ? signed(change) : `${signed(change)} on peg ${peg + 1}`,
      );
    });
    const row = clickable(
      { class: 'rule', disabled: !value || !isOwnTurn },
      () => this.#go([...this.#state.moves, text]),
      html('span', 'number', `Rule ${text}`),
      html('span', isCompact ? 'changes' : 'changes listed', ...cells),
      html('span', 'value', value ? verdictChip(value) : 'Illegal'),
    );
    for (const type of ['pointerenter', 'focus'])
      row.addEventListener(type, () => this.#stand.preview(changes));
    for (const type of ['pointerleave', 'blur'])
      row.addEventListener(type, () => this.#stand.preview([]));
    return row;
  }
}
