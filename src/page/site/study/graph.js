// How the chances went, from a game's first move to its last.

import { html, svg } from '../dom.js';
import { SIDES } from '../words.js';

/** @import {GameName, Review} from '../types.js' */

/**
 * The first side's share of the point is the part below the line.
 * @param {GameName} game
 * @param {Review} review
 * @param {number} current The ply on the board, or -1.
 * @param {(ply: number) => unknown} go
 */
export function graph(game, { points, turningPly }, current, go) {
  const last = points.length - 1;
  const x = (/** @type {number} */ ply) => (100 * ply) / last;
  const y = (/** @type {number} */ ply) => 96 - 92 * points[ply].chance;
  const curve = points.map((_, ply) => `${x(ply)},${y(ply)}`).join(' ');
  const dots = points.map(({ mistake }, ply) => {
    const place = { cx: `${x(ply)}%`, cy: `${y(ply)}%`, r: ply === turningPly ? 6 : 4 };
    return mistake && svg('circle', { class: mistake.severity, ...place });
  });
  const upright = { x1: `${x(current)}%`, x2: `${x(current)}%`, y2: '100%' };
  const picture = svg(
    'svg',
    { role: 'img', 'aria-label': `The chances of ${SIDES[game][0]}, move by move` },
    svg(
      'svg',
      { viewBox: '0 0 100 100', preserveAspectRatio: 'none' },
      svg('polygon', { points: `0,100 ${curve} 100,100` }),
    ),
    svg('line', { class: 'even', x2: '100%', y1: '50%', y2: '50%' }),
    current >= 0 && svg('line', { class: 'current', ...upright }),
    ...dots,
  );
  picture.addEventListener('pointerdown', ({ clientX }) => {
    const { left, width } = element.getBoundingClientRect();
    go(Math.max(0, Math.min(last, Math.round((last * (clientX - left)) / width))));
  });
  const [first, second] = SIDES[game].map((side, at) => html('span', `side-name side-${at}`, side));
  const element = html('div', `graph ${game}`, picture, first, second);
  return element;
}
