// Where the spots of a board lie in its picture.

/** @import {GameName, Spot} from '../types.js' */

export const CELL = 100;

/** @param {Spot | undefined | null} a @param {Spot | undefined | null} b */
export function same(a, b) {
  return !!a && !!b && a[0] === b[0] && a[1] === b[1];
}

export class Grid {
  /**
   * @param {GameName} game
   * @param {{rows: number, columns: number}} size
   * @param {boolean} flipped
   */
  constructor(game, { rows, columns }, flipped) {
    this.game = game;
    this.rows = rows;
    this.columns = columns;
    this.flipped = flipped;
    // A pitch has room for its coordinates, and for a ball that has left over a goal line or a corner.
    this.left = game === 'phutball' ? 145 : CELL / 2;
    this.top = game === 'phutball' ? 160 : CELL / 2;
    this.width = (columns - 1) * CELL + 2 * this.left;
    this.height = (rows - 1) * CELL + 2 * this.top;
  }

  /** @param {Spot} spot @returns {[x: number, y: number]} */
  centre([column, row]) {
    const [x, y] = [this.left + (column - 1) * CELL, this.top + (this.rows - row) * CELL];
    return this.flipped ? [this.width - x, this.height - y] : [x, y];
  }

  /**
   * The centre of a spot, as the attributes of a circle.
   * @param {Spot} spot
   */
  circle(spot) {
    const [cx, cy] = this.centre(spot);
    return { cx, cy };
  }

  /**
   * The nearest spot, which may be off the board.
   * @param {{x: number, y: number}} point
   * @returns {Spot}
   */
  nearest(point) {
    const [x, y] = this.flipped
      ? [this.width - point.x, this.height - point.y]
      : [point.x, point.y];
    return [Math.round((x - this.left) / CELL) + 1, this.rows - Math.round((y - this.top) / CELL)];
  }

  /** @param {Spot} spot */
  covers([column, row]) {
    return column >= 1 && column <= this.columns && row >= 1 && row <= this.rows;
  }

  /**
   * Whether a piece can stand there.
   * @param {Spot} spot
   */
  holds(spot) {
    return this.covers(spot) && (this.game === 'phutball' || (spot[0] + spot[1]) % 2 === 0);
  }
}
