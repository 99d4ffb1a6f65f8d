// A board of either game: its layers, and what the pointer and the keyboard do on it.

import { fill, html, svg } from '../dom.js';
import { TITLES, spotName } from '../words.js';
import { Grid, same } from './grid.js';
import { arrow } from './marks.js';
import { Pieces } from './pieces.js';
import { surface } from './surface.js';

/** @import {GameName, Piece, Spot} from '../types.js' */
/** @import {Arrow} from './marks.js' */
/** @import {Motion} from './pieces.js' */
/**
 * @typedef {object} Hands
 * @property {(spot: Spot) => unknown} click
 * @property {(spot: Spot) => boolean} canDrag
 * @property {(spot: Spot) => unknown} [lift]
 * @property {(from: Spot, to: Spot) => unknown} drop
 * @property {(spot: Spot) => string | null} preview The kind of piece that a click would put there.
 */

const DRAG_PIXELS = 5;
/** @type {Record<string, Spot>} */
const CURSOR_STEPS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

export class Board {
  grid = new Grid('phutball', { rows: 0, columns: 0 }, false);
  under = svg('g');
  over = svg('g');
  #surface = svg('g');
  #pieces = new Pieces();
  #arrows = svg('g', 'arrows');
  #ghost = svg('g', 'ghost');
  #cursorRing = svg('rect', { class: 'cursor', x: -46, y: -46, width: 92, height: 92, rx: 14 });
  #spoken = html('span', { class: 'unseen', 'aria-live': 'polite' });
  #picture = svg(
    'svg',
    { tabindex: 0, role: 'application' },
    this.#surface,
    this.under,
    this.#ghost,
    this.#pieces.element,
    this.#arrows,
    this.over,
    this.#cursorRing,
  );
  element = html('div', 'board', this.#picture, this.#spoken);
  #hands;
  /** @type {Spot} */
  #cursor = [1, 1];
  /** @type {{spot: Spot, start: PointerEvent, isDragging: boolean} | null} */
  #press = null;

  /** @param {Hands} hands */
  constructor(hands) {
    this.#hands = hands;
    const picture = this.#picture;
    picture.addEventListener('pointerdown', (event) => this.#pointerDown(event));
    picture.addEventListener('pointermove', (event) => this.#pointerMove(event));
    picture.addEventListener('pointerup', (event) => this.#pointerUp(event));
    picture.addEventListener('pointercancel', (event) => this.#pointerUp(event));
    picture.addEventListener('pointerleave', () => fill(this.#ghost));
    picture.addEventListener('keydown', (event) => this.#keyDown(event));
    // A click leaves the arrow keys to the move list. Only Tab gives them to the board.
    picture.addEventListener('mousedown', (event) => event.preventDefault());
    // A finger drags a piece that can move, and anywhere else scrolls the page.
    picture.addEventListener(
      'touchstart',
      (event) => {
        if (this.#press && hands.canDrag(this.#press.spot)) event.preventDefault();
      },
      { passive: false },
    );
  }

  /**
   * @param {GameName} game
   * @param {{rows: number, columns: number}} size
   * @param {boolean} flipped
   */
  lay(game, size, flipped) {
    const grid = new Grid(game, size, flipped);
    if (JSON.stringify(grid) === JSON.stringify(this.grid)) return;
    this.grid = grid;
    this.#picture.setAttribute('viewBox', `0 0 ${grid.width} ${grid.height}`);
    this.#picture.setAttribute('class', game);
    this.#picture.setAttribute(
      'aria-label',
      `${TITLES[game]} board. Arrow keys move, and Enter clicks.`,
    );
    this.element.style.setProperty('--width', String(grid.width));
    this.element.style.setProperty('--height', String(grid.height));
    fill(this.#surface, ...surface(grid));
    this.#pieces.clear();
    this.#moveCursor([Math.ceil(grid.columns / 2), Math.ceil(grid.rows / 2)]);
  }

  /** @param {Piece[]} pieces @param {Motion} [motion] */
  setPieces(pieces, motion) {
    fill(this.#ghost);
    this.#pieces.draw(this.grid, pieces, motion);
  }

  /** @param {Arrow[]} arrows The first is on top. */
  setArrows(arrows) {
    fill(this.#arrows, ...arrows.map((each) => arrow(this.grid, each)).reverse());
  }

  /** @param {PointerEvent} event */
  #locate({ clientX, clientY }) {
    return new DOMPoint(clientX, clientY).matrixTransform(this.#picture.getScreenCTM()?.inverse());
  }

  /** @param {PointerEvent} event */
  #pointerDown(event) {
    if (event.button !== 0 || !event.isPrimary) return;
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    this.#press = { spot: this.grid.nearest(this.#locate(event)), start: event, isDragging: false };
    this.#picture.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #pointerMove(event) {
    const [press, point] = [this.#press, this.#locate(event)];
    if (!press) return this.#hover(this.grid.nearest(point));
    const distance = Math.hypot(
      event.clientX - press.start.clientX,
      event.clientY - press.start.clientY,
    );
    if (!press.isDragging && distance > DRAG_PIXELS && this.#hands.canDrag(press.spot)) {
      press.isDragging = true;
      this.#hands.lift?.(press.spot);
    }
    if (press.isDragging) this.#pieces.carry(press.spot, [point.x, point.y]);
  }

  /** @param {PointerEvent} event */
  #pointerUp(event) {
    const press = this.#press;
    if (!press || !event.isPrimary) return;
    this.#press = null;
    const isCancelled = event.type === 'pointercancel';
    const spot = isCancelled ? press.spot : this.grid.nearest(this.#locate(event));
    if (press.isDragging) this.#hands.drop(press.spot, spot);
    else if (!isCancelled && same(spot, press.spot)) this.#hands.click(spot);
  }

  /** @param {Spot} spot */
  #hover(spot) {
    const [kind, [x, y]] = [this.#hands.preview(spot), this.grid.centre(spot)];
    fill(this.#ghost, kind && svg('use', { href: `#${kind}`, x, y }));
    this.element.classList.toggle('can-drag', this.#hands.canDrag(spot));
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    const step = CURSOR_STEPS[event.key];
    if (step) {
      const { rows, columns, flipped, game } = this.grid;
      const beyond = game === 'phutball' ? 1 : 0;
      const next = (/** @type {number} */ axis, /** @type {number} */ most) =>
        Math.max(
          1 - beyond,
          Math.min(most + beyond, this.#cursor[axis] + (flipped ? -1 : 1) * step[axis]),
        );
      this.#moveCursor([next(0, columns), next(1, rows)]);
      const name = this.grid.holds(this.#cursor) ? spotName(game, this.#cursor) : 'out of play';
      this.#spoken.textContent = `${name} ${this.#pieces.at(this.#cursor)?.piece.kind ?? ''}`;
    } else if (event.key === 'Enter' || event.key === ' ') {
      this.#hands.click(this.#cursor);
    } else {
      return;
    }
    event.preventDefault();
  }

  /** @param {Spot} spot */
  #moveCursor(spot) {
    this.#cursor = spot;
    this.#cursorRing.setAttribute('transform', `translate(${this.grid.centre(spot)})`);
  }
}
