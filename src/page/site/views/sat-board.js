// The Phutball board of a formula, and the ball partway along its winning jump.

import { fill, html, svg } from '../dom.js';

/** @import {Construction, Spot} from '../types.js' */

const CELL = 10;
/** Room for the names of the lines. */
const MARGIN = { left: 75, right: 20, top: 52, bottom: 26 };

/** @param {Construction} construction @param {number} literal */
function literalName({ variables }, literal) {
  return `${literal < 0 ? '¬' : ''}${variables[Math.abs(literal) - 1].name}`;
}

/**
 * Whether the jump makes a literal true.
 * @param {Construction} construction
 * @param {number} literal
 */
function isTrue({ variables }, literal) {
  return variables[Math.abs(literal) - 1].value === literal > 0;
}

export class SatBoard {
  // The men may be tens of thousands, so what moves has a picture of its own above them.
  #still = svg('svg', { role: 'img' });
  #moving = svg('svg', { class: 'moving', 'aria-hidden': 'true' });
  #cleared = svg('polyline', 'cleared');
  #trail = svg('polyline', 'route');
  #ball = svg('use', { href: '#ball' });
  element = html('div', 'sat-board', this.#still, this.#moving);
  /** @type {number[][]} */
  #route = [];

  /** @param {Construction} construction */
  show(construction) {
    const { rows, columns, ball, men, variables, clauses, jump } = construction;
    const x = (/** @type {number} */ column) => MARGIN.left + (column - 1) * CELL;
    const y = (/** @type {number} */ row) => MARGIN.top + (rows - row) * CELL;
    const centre = (/** @type {Spot} */ [column, row]) => [x(column), y(row)];
    const [width, height] = [x(columns) + MARGIN.right, y(1) + MARGIN.bottom];
    const lines = [
      ...Array.from({ length: rows }, (_, index) => `M${x(1)} ${y(index + 1)}H${x(columns)}`),
      ...Array.from({ length: columns }, (_, index) => `M${x(index + 1)} ${y(1)}V${y(rows)}`),
    ];
    const label = (
      /** @type {number} */ literal,
      /** @type {import('../dom.js').Attributes} */ place,
    ) => {
      const name = literalName(construction, literal);
      const text = name.length > 7 ? `${name.slice(0, 6)}…` : name;
      return svg(
        'text',
        { ...place, class: isTrue(construction, literal) ? 'literal true' : 'literal' },
        text,
      );
    };
    const rowLabels = variables.flatMap((variable, index) =>
      variable.rows.map((row, isFalse) =>
        label(isFalse ? -index - 1 : index + 1, { x: x(1) - 14, y: y(row), 'text-anchor': 'end' }),
      ),
    );
    const clauseLabels = clauses
      .filter((literals) => literals.length > 0)
      .flatMap((literals) => [
        svg('path', {
          class: 'bracket',
          d: `M${x(literals[0][1]) - 11} ${y(rows) - 14}v5H${x(literals[literals.length - 1][1]) + 11}v-5`,
        }),
        ...literals.map(([literal, column]) => {
          const name = literalName(construction, literal);
          const squeezed =
            name.length > 4 ? { textLength: 27, lengthAdjust: 'spacingAndGlyphs' } : {};
          return label(literal, {
            x: x(column),
            y: y(rows) - 24,
            'text-anchor': 'middle',
            ...squeezed,
          });
        }),
      ]);
    fill(
      this.#still,
      svg('path', { class: 'lines', d: lines.join('') }),
      svg(
        'g',
        'goal side-1',
        svg('rect', { y: y(1), width, height: MARGIN.bottom }),
        svg('path', { d: `M${x(1)} ${y(1)}H${x(columns)}` }),
        svg('text', { x: (x(1) + x(columns)) / 2, y: y(1) + MARGIN.bottom / 2 + 1 }, 'goal'),
      ),
      svg('path', { class: 'men', d: men.map((man) => `M${centre(man)}h0`).join('') }),
      ...rowLabels,
      ...clauseLabels,
    );
    fill(this.#moving, this.#cleared, this.#trail, this.#ball);
    for (const picture of [this.#still, this.#moving])
      picture.setAttribute('viewBox', `0 0 ${width} ${height}`);
    this.#still.setAttribute(
      'aria-label',
      `A Phutball board of ${rows} rows and ${columns} columns`,
    );
    this.element.style.setProperty('--width', String(width));
    this.element.style.setProperty('--height', String(height));
    this.#route = (jump ?? [ball]).map(centre);
    this.seek(0);
  }

  /** @param {number} hops How many have been made, which need not be a whole number. */
  seek(hops) {
    const passed = this.#route.slice(0, Math.floor(hops) + 1);
    const [from, to = from] = this.#route.slice(passed.length - 1);
    const at = from.map((start, axis) => start + (to[axis] - start) * (hops % 1));
    for (const line of [this.#cleared, this.#trail])
      line.setAttribute('points', [...passed, at].join(' '));
    this.#ball.setAttribute('transform', `translate(${at}) scale(.17)`);
  }

  /** Scrolls a board that is larger than its frame so that the ball can be seen. */
  follow() {
    const frame = this.element.parentElement;
    if (!frame) return;
    const [ball, seen] = [this.#ball.getBoundingClientRect(), frame.getBoundingClientRect()];
    /** @type {(at: number, from: number, length: number) => number} */
    const beyond = (at, from, length) =>
      Math.max(0, at - from - 0.75 * length) + Math.min(0, at - from - 0.25 * length);
    frame.scrollBy(beyond(ball.x, seen.x, seen.width), beyond(ball.y, seen.y, seen.height));
  }
}
