// What the page calls things.

import { counted, html, sprite } from './dom.js';

/** @import {Ending, GameName, Side, Spot, Verdict} from './types.js' */

export const TITLES = { phutball: 'Phutball', checkers: 'Checkers' };
export const SIDES = { phutball: ['Up', 'Down'], checkers: ['Black', 'White'] };
export const LEVELS = ['Beginner', 'Casual', 'Club', 'Strong', 'Expert', 'Full strength'];

/** @param {Side} side @returns {Side} */
export function opponent(side) {
  return side === 0 ? 1 : 0;
}

/** @param {number} column */
export function columnName(column) {
  return String.fromCharCode('a'.charCodeAt(0) + column - 1);
}

/** @param {GameName} game @param {Spot} spot */
export function spotName(game, [column, row]) {
  if (game === 'phutball') return `${columnName(column)}${row}`;
  return String(4 * row + 1 - Math.ceil(column / 2));
}

/** @param {GameName} game @param {Ending} ending */
export function endingText(game, { winner, reason }) {
  return `${winner === null ? 'Drawn' : `${SIDES[game][winner]} wins`} ${reason}`;
}

/** @param {Ending} ending */
export function resultText({ winner }) {
  return winner === null ? '1/2-1/2' : ['1-0', '0-1'][winner];
}

/** @param {GameName} game @param {Side} side */
export function sideBadge(game, side) {
  if (game === 'checkers') return sprite(['black-man', 'white-man'][side]);
  return html('span', `side-badge side-${side}`);
}

/** @param {Verdict} verdict */
export function verdictChip({ result, plies }) {
  const name = { win: 'Win', loss: 'Loss', draw: 'Draw' }[result];
  const title = plies === null ? undefined : `${counted(plies, 'ply', 'plies')} to the end`;
  return html(
    'span',
    { class: `chip ${result}`, title },
    plies === null ? name : `${name} in ${plies}`,
  );
}
