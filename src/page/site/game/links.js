// Links that hold a whole game.

import { Refusal } from '../api.js';

/** @import {GameName} from '../types.js' */
/** @typedef {{at: number[], flipped: boolean}} Place */

const VERSION = '1';
/** Every record that the page writes ends in a star, and one from elsewhere may end in a result. */
const LAST_WORD = /(^|\s)(\*|1-0|0-1|1\/2-1\/2)\s*$/;

/** @param {GameName} game @param {string} record @param {Place} place */
export function writeLink(game, record, { at, flipped }) {
  const query = new URLSearchParams({ v: VERSION, at: at.join('.'), record: record.trim() });
  if (flipped) query.set('flipped', '1');
  // Chat programs drop a star from the end of a link.
  return new URL(`#${game}?${String(query).replaceAll('*', '%2A')}`, location.href).href;
}

/** @param {string} query What follows the `?`. */
export function readLink(query) {
  // A cut may fall inside an escape.
  const fields = new URLSearchParams(query.replace(/%\w?$/, ''));
  const [version, record] = [fields.get('v'), fields.get('record') ?? ''];
  if (version !== VERSION && (version || record))
    throw new Refusal(`this saltus opens links of version ${VERSION}, and that one is not`);
  const at = fields.get('at')?.split('.').filter(Boolean).map(Number) ?? [];
  return {
    record,
    isCutShort: !LAST_WORD.test(record),
    place: { at, flipped: fields.has('flipped') },
  };
}
