// Type a formula, see its Phutball board, and watch the jump that satisfies it.

import { Latest, Refusal, ask, explain, wasAbandoned } from '../api.js';
import { Prompt } from '../board/prompt.js';
import { button, counted, fill, html, icon, iconButton, motionTime } from '../dom.js';
import { codeArea } from '../forms.js';
import { lessons } from '../help.js';
import { introduction, layout } from './layout.js';
import { SatBoard } from './sat-board.js';
import { Source } from './source.js';

/** @import {Construction, Satisfaction} from '../types.js' */

const ABOUT =
  'A puzzle of logic becomes a board, on which a jump scores only if the puzzle has a solution.';
const HOP_MS = 170;
const LONGEST_JUMP_MS = 20_000;
/** More values than this are given as text. */
const MOST_CHIPS = 60;

/** @type {[string, string][]} */
const EXAMPLES = [
  [
    '(a or b or c) and\n(not a or b or not d) and\n(not b or not c or d) and\n(not a or not b or c)',
    'Four clauses',
  ],
  ['(a or b or c) and\n(not a or not b or not c)', "The paper's example"],
  ['a | b\na | !b\n!a | b\n!a | !b', 'One that cannot be satisfied'],
  ['p cnf 5 6\n1 -2 3 0\n-1 2 4 0\n2 -4 5 0\n-3 -4 -5 0\n-1 -3 5 0\n1 4 -5 0', 'In DIMACS'],
];

export class SatView {
  source = new Source(
    'sat',
    { label: 'Formula', rows: 6, action: 'Build the board', examples: EXAMPLES },
    { edited: () => this.#withdraw(), submitted: () => this.#build() },
  );
  #board = new SatBoard();
  #frame = html('div', 'table sat-frame', this.#board.element);
  #prompt = new Prompt();
  #answer = html('section', 'card stack answer');
  #slider = html('input', { type: 'range', min: 0, 'aria-label': 'Hops made' });
  #toggle = iconButton('Play', 'play', () => this.#setPlaying(this.#animation === null));
  #work = new Latest();
  #hops = 0;
  /** @type {number | null} */
  #animation = null;

  constructor() {
    this.#slider.addEventListener('input', () => {
      this.#setPlaying(false);
      this.#seek(this.#slider.valueAsNumber);
    });
    this.element = layout('wide two', {
      stage: [this.#frame, this.#prompt.element, this.#answer],
      side: [introduction('3-SAT as Phutball', ABOUT, this.source.element), lessons('sat')],
    });
  }

  enter() {
    this.#build();
  }

  leave() {
    this.#withdraw();
  }

  keys() {
    return {};
  }

  /** Takes away the answer, which is no longer that of the text. */
  #withdraw() {
    this.#work.restart();
    this.#setPlaying(false);
    this.element.classList.add('unanswered');
    fill(this.#answer);
    const actions = [button('Build it', null, () => this.source.submit(), 'primary')];
    this.#prompt.say({ title: 'Not built yet', actions });
  }

  async #build() {
    this.#withdraw();
    this.source.fault.textContent = '';
    this.#prompt.say({ title: 'Working it out', tone: 'busy' });
    try {
      this.#render(await ask('sat', { formula: this.source.text }, this.#work.restart()));
      scrollTo(0, 0);
    } catch (error) {
      if (wasAbandoned(error)) return;
      if (error instanceof Refusal) this.source.fault.textContent = explain(error);
      const actions = [button('Try again', null, () => this.#build())];
      this.#prompt.say({ title: 'No answer', detail: explain(error), tone: 'warning', actions });
    }
  }

  /** @param {Satisfaction} satisfaction */
  #render({ variables, clauses, assignment, board }) {
    const sizes = [
      `${counted(variables, 'variable')} and ${counted(clauses, 'clause')}`,
      board &&
        `${board.rows} × ${board.columns} points and ${counted(board.men.length, 'man', 'men')}`,
    ];
    const verdict = assignment
      ? 'These values make every clause true.'
      : 'No values make every clause true.';
    this.element.classList.remove('unanswered');
    this.#frame.hidden = !board;
    fill(
      this.#answer,
      html(
        'div',
        {},
        html('h2', {}, assignment ? 'Satisfiable' : 'Unsatisfiable'),
        html('p', 'note', verdict),
      ),
      assignment && values(assignment),
      html('p', 'note', `${sizes.filter(Boolean).join('; ')}.`),
    );
    if (board) this.#draw(board);
    else
      this.#prompt.say({
        title: 'The board is too large to draw',
        detail: 'The formula was solved without it.',
      });
  }

  /** @param {Construction} construction */
  #draw(construction) {
    const { jump } = construction;
    this.#board.show(construction);
    this.#slider.max = String(jump ? jump.length - 1 : 0);
    this.#prompt.say(
      jump
        ? {
            title: 'The winning jump',
            detail: counted(jump.length - 1, 'hop'),
            actions: [this.#toggle, this.#slider],
          }
        : {
            title: 'No jump scores',
            detail: 'Every way through is cut, so no assignment will do.',
            badge: icon('close'),
            tone: 'warning',
          },
    );
    const isAnimated = jump !== null && motionTime(HOP_MS) > 0;
    this.#seek(isAnimated ? 0 : Number(this.#slider.max));
    this.#setPlaying(isAnimated);
  }

  /** @param {number} hops */
  #seek(hops) {
    this.#hops = hops;
    this.#slider.valueAsNumber = Math.floor(hops);
    this.#board.seek(hops);
    this.#board.follow();
  }

  /** @param {boolean} isPlaying */
  #setPlaying(isPlaying) {
    cancelAnimationFrame(this.#animation ?? 0);
    this.#animation = null;
    this.#toggle.ariaLabel = this.#toggle.title = isPlaying ? 'Pause' : 'Play';
    fill(this.#toggle, icon(isPlaying ? 'pause' : 'play'));
    if (!isPlaying) return;
    const last = Number(this.#slider.max);
    const [first, started] = [this.#hops < last ? this.#hops : 0, performance.now()];
    const draw = () => {
      this.#seek(
        Math.min(
          last,
          first + (performance.now() - started) / Math.min(HOP_MS, LONGEST_JUMP_MS / last),
        ),
      );
      if (this.#hops < last) this.#animation = requestAnimationFrame(draw);
      else this.#setPlaying(false);
    };
    draw();
  }
}

/** @param {[name: string, value: boolean][]} assignment */
function values(assignment) {
  const words = assignment.map(([name, value]) => `${name} = ${value}`);
  if (assignment.length > MOST_CHIPS)
    return Object.assign(codeArea('Assignment', 12), { value: words.join(', '), readOnly: true });
  const chips = assignment.map(([, value], at) =>
    html('span', `chip ${value ? 'win' : 'draw'}`, words[at]),
  );
  return html('div', 'chips', ...chips);
}
