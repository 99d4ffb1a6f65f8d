// The empty pitch and the empty checkerboard.

import { svg } from '../dom.js';
import { SIDES, columnName, spotName } from '../words.js';
import { CELL } from './grid.js';

/** @import {Grid} from './grid.js' */
/** @import {Side, Spot} from '../types.js' */

/** @param {number} count */
function upTo(count) {
  return Array.from({ length: count }, (_, index) => index + 1);
}

/** @param {Grid} grid */
export function surface(grid) {
  return grid.game === 'phutball' ? pitch(grid) : checkerboard(grid);
}

/** @param {Grid} grid */
function pitch(grid) {
  const { width, height, left, top } = grid;
  const [rows, columns] = [upTo(grid.rows), upTo(grid.columns)];
  const x = (/** @type {number} */ column) => grid.centre([column, 1])[0];
  const y = (/** @type {number} */ row) => grid.centre([1, row])[1];
  const stripes = rows
    .filter((row) => row % 2 === 0 && row < grid.rows)
    .map((row) => `M${left} ${top + (row - 1) * CELL}H${width - left}v${CELL}H${left}z`);
  const lines = [
    ...rows.map((row) => `M${left} ${y(row)}H${width - left}`),
    ...columns.map((column) => `M${x(column)} ${top}V${height - top}`),
  ];
  return [
    svg('rect', { class: 'surround', width, height }),
    svg('rect', {
      class: 'grass',
      x: left,
      y: top,
      width: width - 2 * left,
      height: height - 2 * top,
    }),
    svg('path', { class: 'stripes', d: stripes.join('') }),
    svg('path', { class: 'lines', d: lines.join('') }),
    svg('path', {
      class: 'sidelines',
      d: `M${left} ${top}V${height - top}M${width - left} ${top}V${height - top}`,
    }),
    goal(grid, 0),
    goal(grid, 1),
    svg(
      'g',
      'coordinates',
      ...rows.map((row) => svg('text', { x: left - 68, y: y(row) }, String(row))),
      ...columns.map((column) =>
        svg('text', { x: x(column), y: height - top + 62 }, columnName(column)),
      ),
    ),
  ];
}

/**
 * The goal line that `side` attacks.
 * @param {Grid} grid
 * @param {Side} side
 */
function goal({ width, height, left, top, flipped, columns }, side) {
  const isAtTop = (side === 0) !== flipped;
  const line = isAtTop ? top : height - top;
  const arrow = isAtTop ? '▲' : '▼';
  const name = SIDES.phutball[side];
  const label = columns >= 8 ? `${arrow} ${name} scores here ${arrow}` : name;
  return svg(
    'g',
    `goal side-${side}`,
    svg('path', { d: `M${left} ${line}H${width - left}` }),
    svg('text', { x: width / 2, y: isAtTop ? top / 2 - 6 : height - 38 }, label),
  );
}

/** @param {Grid} grid */
function checkerboard(grid) {
  const spots = upTo(8).flatMap((row) =>
    upTo(8).map((column) => /** @type {Spot} */ ([column, row])),
  );
  const squares = spots
    .filter((spot) => grid.holds(spot))
    .flatMap((spot) => {
      const [x, y] = grid.centre(spot).map((centre) => centre - CELL / 2);
      return [
        svg('rect', { class: 'dark-square', x, y, width: CELL, height: CELL }),
        svg('text', { class: 'square-number', x: x + 4, y: y + 14 }, spotName('checkers', spot)),
      ];
    });
  return [
    svg('rect', { class: 'light-square', width: grid.width, height: grid.height }),
    ...squares,
  ];
}
