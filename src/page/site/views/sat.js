// Type a formula, see its Phutball board, and watch the jump that satisfies it.

import { Latest, ask } from '../api.js';
import { Prompt } from '../board/prompt.js';
import { report } from '../dialogs.js';
import { counted, fill, html, icon, iconButton, motionTime } from '../dom.js';
import { codeArea, faultLine, field, form, menu, submitButton } from '../forms.js';
import { keep, recall } from '../storage.js';
import { SatBoard } from './sat-board.js';
import { introduction, layout } from './layout.js';

/** @import {Construction} from '../types.js' */

const ABOUT = `The ball crosses the board once for each variable, on its true line or its false one.
  That cuts the columns of the literals that it makes false. It scores if every clause has a column
  left.`;
const HOP_MS = 170;
const LONGEST_JUMP_MS = 20_000;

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
  /** `typed` may not have been built yet. */
  #state = recall('sat', { formula: EXAMPLES[0][0], typed: EXAMPLES[0][0] });
  #board = new SatBoard();
  #prompt = new Prompt();
  #text = codeArea('Formula', 6);
  #fault = faultLine();
  #answer = html('section', 'card stack');
  #slider = html('input', { type: 'range', min: 0, 'aria-label': 'Hops made' });
  #toggle = iconButton('Play', 'play', () => this.#setPlaying(this.#animation === null));
  #work = new Latest();
  #hops = 0;
  /** @type {number | null} */
  #animation = null;

  constructor() {
    this.#text.value = this.#state.typed;
    this.#text.addEventListener('input', () =>
      keep('sat', Object.assign(this.#state, { typed: this.#text.value })),
    );
    this.#slider.addEventListener('input', () => {
      this.#setPlaying(false);
      this.#seek(this.#slider.valueAsNumber);
    });
    const examples = menu('Examples', [['', 'Choose one'], ...EXAMPLES], '', (formula) => {
      if (formula) this.#build((this.#text.value = this.#state.typed = formula));
    });
    const submit = () => this.#build(this.#text.value);
    const fields = [field('Examples', examples), this.#text, this.#fault];
    const entry = form(submit, ...fields, submitButton('Build the board'));
    this.element = layout('wide two', {
      stage: [html('div', 'scroller sat-frame', this.#board.element), this.#prompt.element],
      side: [introduction('3-SAT as Phutball', ABOUT, entry), this.#answer],
    });
  }

  enter() {
    this.#build(this.#state.formula);
  }

  leave() {
    this.#work.restart();
    this.#setPlaying(false);
  }

  keys() {
    return {};
  }

  /** @param {string} formula */
  async #build(formula) {
    this.#fault.textContent = '';
    try {
      const construction = await ask('sat', { formula }, this.#work.restart());
      keep('sat', Object.assign(this.#state, { formula }));
      scrollTo(0, 0);
      this.#render(construction);
    } catch (error) {
      report(error, this.#fault);
    }
  }

  /** @param {Construction} construction */
  #render(construction) {
    const { rows, columns, men, variables, jump } = construction;
    this.#board.show(construction);
    const values = variables.map(
      ({ name, value }) =>
        value !== null && html('span', `chip ${value ? 'win' : 'draw'}`, `${name} = ${value}`),
    );
    fill(
      this.#answer,
      html('h2', {}, jump ? 'Satisfiable' : 'Unsatisfiable'),
      jump && html('div', 'chips', ...values),
      html('p', 'note', `${rows} × ${columns} points, and ${counted(men.length, 'man', 'men')}.`),
    );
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
