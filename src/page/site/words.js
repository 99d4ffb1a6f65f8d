// What the page calls things.

import { counted, html, sprite } from './dom.js';

/** @import {Ending, GameName, Side, Spot, Verdict} from './types.js' */

export const TITLES = { phutball: 'Phutball', checkers: 'Checkers', pegs: 'k-Peg', sat: '3-SAT' };
export const SIDES = { phutball: ['Up', 'Down'], checkers: ['Black', 'White'] };
const LEVELS = ['Aimless', 'Beginner', 'Casual', 'Club', 'Strong', 'Expert', 'Full strength'];
export const FULL_LEVEL = LEVELS.length - 1;
/** @type {Record<string, Side | null>} */
const WINNERS = { '1-0': 0, '0-1': 1, '1/2-1/2': null };

/** @param {number} level */
export function levelName(level) {
  return `${level} · ${LEVELS[Math.floor(level)]}`;
}

/**
 * `3.` before the first player's move, and `3…` before the second's.
 * @param {number} plies Before the move.
 */
export function moveNumber(plies) {
  return `${Math.floor(plies / 2) + 1}${plies % 2 === 0 ? '.' : '…'}`;
}

/** Whether a tag says more than `?` or `????.??.??`. @param {string} value */
export function isKnown(value) {
  return /[^?.\s]/.test(value);
}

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
  return `${winner === null ? 'Drawn' : `${SIDES[game][winner]} wins`} ${reason}`.trim();
}

/** @param {Ending} ending */
export function resultText({ winner }) {
  return winner === null ? '1/2-1/2' : ['1-0', '0-1'][winner];
}

/** Null for a draw, and undefined for no result. @returns {Side | null | undefined} */
export function winnerOf(result = '*') {
  return WINNERS[result];
}

/** @param {GameName} game @param {Side} side */
export function sideBadge(game, side) {
  if (game === 'checkers') return sprite(['black-man', 'white-man'][side]);
  return html('span', `side-badge side-${side}`);
}

/** @param {Verdict} verdict */
export function verdictChip({ result, plies }) {
  const name = { win: 'Win', loss: 'Loss', draw: 'Draw' }[result];
  const title =
    plies === null ? undefined : `${counted(plies, 'move')} to the end, counting both sides'`;
  return html(
    'span',
    { class: `chip ${result}`, title },
    plies === null ? name : `${name} in ${plies}`,
  );
}
