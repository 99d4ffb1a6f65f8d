// What is drawn on a board besides its pieces.

import { svg } from '../dom.js';
import { CELL } from './grid.js';

/** @import {Grid} from './grid.js' */
/** @import {Spot} from '../types.js' */
/** @typedef {{path: Spot[], style: string, label?: string}} Arrow */

const ARCH = 46;
const HEAD = 46;
/** An arrow starts at the rim of its piece. */
const CLEARANCE = 34;

/** @param {Grid} grid @param {Spot} spot @param {string} style */
export function highlight(grid, spot, style) {
  const { cx, cy } = grid.circle(spot);
  const name = `highlight ${style}`;
  if (grid.game === 'phutball') return svg('circle', { class: name, cx, cy, r: 55 });
  return svg('rect', {
    class: name,
    x: cx - CELL / 2,
    y: cy - CELL / 2,
    width: CELL,
    height: CELL,
  });
}

/** @param {Grid} grid @param {Spot[]} path @param {string} style */
export function trail(grid, path, style) {
  return svg(
    'g',
    `trail ${style}`,
    svg('polyline', { points: path.map((spot) => grid.centre(spot)).join(' ') }),
    ...path.slice(0, -1).map((spot) => svg('circle', { ...grid.circle(spot), r: 11 })),
  );
}

/**
 * A place where the piece in hand can go.
 * @param {Grid} grid
 * @param {Spot} spot
 * @param {string} style
 */
export function landing(grid, spot, style) {
  return svg(
    'g',
    `landing ${style}`,
    svg('circle', { ...grid.circle(spot), class: 'halo', r: 38 }),
    svg('circle', { ...grid.circle(spot), class: 'dot', r: 15 }),
  );
}

/**
 * Shows that a click on the piece ends its move.
 * @param {Grid} grid
 * @param {Spot} spot
 * @param {string} style
 */
export function stopBadge(grid, spot, style) {
  const [x, y] = grid.centre(spot);
  return svg(
    'g',
    { class: `stop-badge ${style}`, transform: `translate(${x + 36} ${y - 36})` },
    svg('circle', { r: 25 }),
    svg('path', { d: style === 'own-goal' ? 'M0-12V2M0 12v0' : 'M-11 1l8 8 14-16' }),
  );
}

/**
 * A jump or a step as an arrow, and a placement as a ring.
 * @param {Grid} grid
 * @param {Arrow} arrow
 */
export function arrow(grid, { path, style, label }) {
  const points = path.map((spot) => grid.centre(spot));
  const [x, y] = points[points.length - 1];
  if (points.length === 1) {
    return svg(
      'g',
      `arrow ring ${style}`,
      svg('circle', { cx: x, cy: y, r: 36 }),
      label && svg('text', { x, y }, label),
    );
  }
  // Jumps often share hops, so they arch, and a threat arches the other way.
  const arch = grid.game === 'phutball' ? ARCH * (style === 'threat' ? -1 : 1) : 0;
  const bends = points.slice(1).map((to, hop) => bend(points[hop], to, arch));
  const lastBend = bends[bends.length - 1];
  const ends = [...points.slice(1, -1), towards([x, y], lastBend, HEAD)];
  const hops = ends.map((end, hop) => `Q${bends[hop]} ${end}`);
  const shaft = `M${towards(points[0], bends[0], CLEARANCE)}${hops.join('')}`;
  const degrees = (Math.atan2(y - lastBend[1], x - lastBend[0]) * 180) / Math.PI;
  const head = {
    d: `M-6 0L${-HEAD - 2} -24v48z`,
    transform: `translate(${x} ${y}) rotate(${degrees})`,
  };
  const body = (/** @type {string} */ name) =>
    svg(
      'g',
      name,
      svg('path', { class: 'shaft', d: shaft }),
      svg('path', head),
      ...points.slice(1, -1).map(([cx, cy]) => svg('circle', { cx, cy, r: 12 })),
    );
  return svg('g', `arrow ${style}`, body('casing'), body('core'));
}

/**
 * The control point of an arch.
 * @param {number[]} from
 * @param {number[]} to
 * @param {number} aside
 */
function bend([x, y], [toX, toY], aside) {
  const scale = aside / Math.hypot(toX - x, toY - y);
  return [(x + toX) / 2 + (toY - y) * scale, (y + toY) / 2 - (toX - x) * scale];
}

/** @param {number[]} from @param {number[]} to @param {number} distance */
function towards([x, y], [toX, toY], distance) {
  const scale = distance / Math.hypot(toX - x, toY - y);
  return [x + (toX - x) * scale, y + (toY - y) * scale];
}
