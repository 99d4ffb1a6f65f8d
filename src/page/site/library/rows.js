// The things in the library, one by one: what each is called, and how it is saved and deleted.

import { ask } from '../api.js';
import { download, fileName } from '../download.js';
import { Session } from '../game/session.js';
import { folded } from '../search-list.js';
import { SIDES, TITLES, isKnown } from '../words.js';
import { add, list, remove } from './store.js';

/** @import {GameName, Listing} from '../types.js' */
/** @import {Item} from './store.js' */
/**
 * @typedef {object} Row
 * @property {string} key Its item's.
 * @property {Item} item
 * @property {Listing} [listing] Which game it is, if the item is a volume.
 * @property {string} collection
 * @property {string} title
 * @property {string} detail
 * @property {string} result
 * @property {string} words All that a search can find it by.
 */

export const OWN = { game: 'My games', pegs: 'Peg games', sat: 'Formulas' };
const EXTENSIONS = { game: 'pdn', volume: 'pdn', pegs: 'toml', sat: 'txt' };
const TITLE_LENGTH = 70;

/** @type {WeakMap<Item, Row[]>} */
const rowsMade = new WeakMap();

/** @param {GameName} game @param {[string, string][]} tags */
export function describeGame(game, tags) {
  const known = new Map(tags.filter(([, value]) => isKnown(value)));
  const sides = SIDES[game] ?? [];
  const event = known.get('Event');
  const hasPlayers = sides.some((side) => known.has(side));
  const players = sides.map((side) => known.get(side) ?? side).join(' – ');
  const facts = [hasPlayers && event, known.get('Date'), known.get('Opening')];
  const result = known.get('Result') ?? '*';
  return { title: hasPlayers || !event ? players : event, facts: facts.filter(Boolean), result };
}

/** @param {string} key @param {Item} item @returns {Row[]} */
function makeRows(key, item) {
  /** @type {(game: GameName, tags: [string, string][], collection: string, notes: unknown[]) => Row} */
  const gameRow = (game, tags, collection, notes) => {
    const { title, facts, result } = describeGame(game, tags);
    const detail = [...facts, ...notes].filter(Boolean).join(' · ');
    const words = folded([title, detail, game, ...tags.map(([, value]) => value)].join(' '));
    return { key, item, collection, title, detail, result, words };
  };
  if (item.kind === 'volume') {
    return item.games.map((listing) => {
      const notes = [`${item.collection}, game ${listing.number}`, listing.fault && 'has a fault'];
      return { ...gameRow(listing.game, listing.tags, item.collection, notes), listing };
    });
  }
  if (item.kind === 'game') {
    const { file, tries } = item.saved;
    const { game, position } = file.start;
    const moves = file.line.plies.map(({ text }) => text);
    const play = moves.slice(0, 6).join(' ') + (moves.length > 6 ? ' …' : '');
    const notes = [
      TITLES[game],
      position && 'set-up',
      play,
      tries.length > 0 && 'with moves tried',
    ];
    return [gameRow(game, file.tags, OWN.game, notes)];
  }
  const line = item.text
    .trim()
    .slice(0, 10 * TITLE_LENGTH)
    .replace(/\s+/g, ' ');
  const title = line.length > TITLE_LENGTH ? `${line.slice(0, TITLE_LENGTH)}…` : line;
  const day = new Date(Number(key.split('.')[1])).toLocaleString();
  const [collection, detail] = [OWN[item.kind], `${TITLES[item.kind]} · ${day}`];
  return [{ key, item, collection, title, detail, result: '', words: folded(`${line} ${detail}`) }];
}

/** @param {[string, Item]} entry */
export function rowsOf([key, item]) {
  const rows = rowsMade.get(item) ?? makeRows(key, item);
  rowsMade.set(item, rows);
  return rows;
}

/** The volumes of every collection, in their files' order. */
export async function volumes() {
  return (await list('volume')).sort(
    ([, a], [, b]) =>
      a.collection.localeCompare(b.collection) || a.games[0].number - b.games[0].number,
  );
}

/** Everything: the user's own work with the newest first, and then the collections. */
export async function allRows() {
  const [games, pegs, sat, files] = await Promise.all([
    list('game'),
    list('pegs'),
    list('sat'),
    volumes(),
  ]);
  return [...games, ...pegs, ...sat, ...files].flatMap(rowsOf);
}

/** @param {Row} row */
export function isGame({ item }) {
  return item.kind === 'game' || item.kind === 'volume';
}

/** @param {Row} row */
async function textOf({ item, listing }) {
  if (item.kind === 'game') return ask('save', new Session(item.saved).fileWithTries());
  return item.kind === 'volume' ? (listing?.text ?? '') : item.text;
}

/**
 * Saves the games in one PDN file, and anything else in a file of its own. One that cannot be
 * written does not hold back the others.
 * @param {Row[]} rows
 * @param {string} name
 */
export async function exportRows(rows, name) {
  /** @type {string[][]} */
  const [games, failures] = [[], []];
  let cause;
  for (const row of rows) {
    try {
      const text = await textOf(row);
      if (isGame(row)) games.push(text);
      else download(fileName(row.title, EXTENSIONS[row.item.kind]), text);
    } catch (error) {
      failures.push(row.title);
      cause = error;
    }
  }
  if (games.length > 0) download(fileName(name.replace(/\.\w{3}$/, ''), 'pdn'), games.join(''));
  if (cause instanceof Error) {
    cause.message = `could not save ${failures.slice(0, 3).join(', ')}: ${cause.message}`;
    throw cause;
  }
}

/** @param {Row[]} rows */
export async function deleteRows(rows) {
  const doomed = new Set(rows.map(({ listing }) => listing));
  const keys = [];
  for (const [key, item] of new Map(rows.map(({ key, item }) => [key, item]))) {
    const games = item.kind === 'volume' ? item.games.filter((game) => !doomed.has(game)) : [];
    if (item.kind === 'volume' && games.length > 0) add({ ...item, games }, key);
    else keys.push(key);
  }
  await remove(keys);
}
