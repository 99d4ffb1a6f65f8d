// The k-peg game: every rule with its exact value, and play against the solved table.

import { Latest, ask, pause } from '../api.js';
import { Prompt } from '../board/prompt.js';
import { report } from '../dialogs.js';
import { clickable, counted, fill, html, iconButton } from '../dom.js';
import { codeArea, faultLine, field, form, menu, segments, submitButton } from '../forms.js';
import { keep, recall } from '../storage.js';
import { verdictChip } from '../words.js';
import { PegStand, signed } from './peg-stand.js';
import { introduction, layout, panel } from './layout.js';

/** @import {PegRule, PegTable} from '../types.js' */

const ABOUT = `Take turns to use a rule, which moves disks between pegs. Whoever gets all the disks
  onto the last peg wins, and whoever has no move loses.`;
const REPLY_MS = 900;
const PLAYERS = ['First', 'Second'];
/** With more pegs, a rule is listed by the pegs that it touches. */
const MOST_COLUMNS = 7;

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
  /** `machine` is the side that the table plays, or -1. `typed` may not have been solved yet. */
  #state = recall('pegs', {
    toml: EXAMPLES[0][0],
    typed: EXAMPLES[0][0],
    moves: /** @type {string[]} */ ([]),
    machine: 1,
  });
  #stand = new PegStand();
  #prompt = new Prompt();
  #text = codeArea('The game in TOML', 12);
  #fault = faultLine();
  #submit = submitButton('Solve');
  #rules = html('div', 'rules');
  #played = html('p', 'note');
  #about = html('p', 'note');
  #work = new Latest();

  constructor() {
    const state = this.#state;
    this.#text.value = state.typed;
    this.#text.addEventListener('input', () =>
      keep('pegs', Object.assign(state, { typed: this.#text.value })),
    );
    const examples = menu(
      'Examples',
      [['', 'Choose one'], ...EXAMPLES],
      '',
      (toml) => toml && this.#solve(toml),
    );
    const machine = segments(
      'The table plays',
      [
        [0, 'First'],
        [1, 'Second'],
        [-1, 'Neither'],
      ],
      state.machine,
      (side) => {
        state.machine = side;
        this.#go(state.moves);
      },
    );
    const fields = [field('Examples', examples), this.#text, this.#fault, this.#submit];
    const definition = form(() => this.#solve(this.#text.value), ...fields);
    const heading = html('div', {}, html('h2', {}, 'Rules'), this.#about);
    this.element = layout('wide', {
      stage: [html('div', 'card scroller', this.#stand.element), this.#prompt.element],
      panel: panel(heading, this.#rules, machine, this.#played),
      side: [introduction('The k-peg game', ABOUT, definition)],
    });
  }

  enter() {
    this.#go(this.#state.moves);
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

  /** @param {string} toml */
  #solve(toml) {
    this.#text.value = this.#state.typed = toml;
    this.#submit.textContent = 'Solving…';
    this.#go([], toml);
  }

  /** Goes back to the person's last turn. */
  #undo() {
    const { moves, machine } = this.#state;
    const plies = (moves.length - 1) % 2 === machine ? moves.length - 2 : moves.length - 1;
    if (plies >= 0) this.#go(moves.slice(0, plies));
  }

  /** @param {string[]} moves */
  async #go(moves, toml = this.#state.toml) {
    const [signal, state] = [this.#work.restart(), this.#state];
    this.#fault.textContent = '';
    try {
      const table = await ask('pegs', { toml, moves }, signal).finally(
        () => (this.#submit.textContent = 'Solve'),
      );
      if (toml !== state.toml) scrollTo(0, 0);
      this.#stand.show(table.counts, toml === state.toml && moves.length !== state.moves.length);
      keep('pegs', Object.assign(state, { toml, moves }));
      this.#render(table);
      if (table.best === null || table.turn !== state.machine) return;
      await pause(REPLY_MS, signal);
      await this.#go([...moves, table.best]);
    } catch (error) {
      report(error, this.#fault);
    }
  }

  /** @param {PegTable} table */
  #render({ counts, turn, value, rules, best, states }) {
    const { moves, machine } = this.#state;
    const isCompact = counts.length <= MOST_COLUMNS;
    const heading = html(
      'div',
      'rule heading',
      html('span', 'number', 'Peg'),
      html('span', 'changes', ...counts.map((_, peg) => html('span', {}, String(peg + 1)))),
      html('span', 'value'),
    );
    fill(
      this.#rules,
      isCompact && heading,
      ...rules.map((rule) => this.#ruleRow(rule, isCompact, turn !== machine)),
    );
    this.#about.textContent = `${counted(states, 'position')} solved. Distances are in plies.`;
    this.#played.textContent = moves.length > 0 ? `Rules used: ${moves.join(', ')}` : '';
    const actions =
      moves.length === 0
        ? []
        : [
            iconButton('Undo', 'undo', () => this.#undo()),
            iconButton('Start again', 'restart', () => this.#go([])),
          ];
    if (best === null) {
      const isGoal = counts.slice(0, -1).every((count) => count === 0);
      const detail = isGoal
        ? 'All the disks are on the last peg.'
        : `${PLAYERS[turn]} has no move.`;
      this.#prompt.say({ title: `${PLAYERS[1 - turn]} wins`, detail, tone: 'over', actions });
    } else {
      const detail =
        turn === machine
          ? 'The table is moving.'
          : value.result === 'draw'
            ? 'Best play goes on for ever.'
            : 'Choose a rule.';
      this.#prompt.say({
        title: `${PLAYERS[turn]} to move`,
        detail,
        badge: verdictChip(value),
        actions,
      });
    }
  }

  /** @param {PegRule} rule @param {boolean} isCompact @param {boolean} isOwnTurn */
  #ruleRow({ text, changes, value }, isCompact, isOwnTurn) {
    const cells = changes.map((change, peg) => {
      if (change === 0) return isCompact && html('span', 'none', '·');
      return html(
        'span',
        change > 0 ? 'gain' : 'cost',
        isCompact ? signed(change) : `${signed(change)} on ${peg + 1}`,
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
