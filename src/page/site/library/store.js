// The user's work, in IndexedDB.
//
// An item never changes. A new version goes in under a new key, and takes the old one out in the
// same transaction. So two tabs that change one item end up with both versions, and neither can
// overwrite the other.

import { note, notes } from '../storage.js';

/** @import {Saved} from '../game/session.js' */
/** @import {Listing} from '../types.js' */
/**
 * @typedef {object} Kinds
 * @property {{kind: 'game', saved: Saved}} game
 * @property {{kind: 'volume', collection: string, games: (Listing & {number: number})[]}} volume
 *   Some of the games of a file.
 * @property {{kind: 'pegs', text: string}} pegs
 * @property {{kind: 'sat', text: string}} sat
 */
/** @typedef {Kinds[keyof Kinds]} Item */
/** @typedef {{item: Item, replaces: string[], isRefused?: boolean}} Addition */

const [NAME, VERSION, ITEMS] = ['saltus', 1, 'items'];
/** A tab can close before its transaction ends, so an addition is first noted under this. */
const JOURNAL = 'unstored.';

/** @type {Map<string, Item>} Those that this tab has read. */
const cache = new Map();
/** @type {Map<string, Addition>} */
const unstored = new Map();
/** @type {Set<(replacedElsewhere: string[]) => void>} */
const listeners = new Set();
const otherTabs = new BroadcastChannel(NAME);
/** @type {Promise<IDBDatabase> | null} */
let connection = null;
let lastTime = 0;

/** @returns {Promise<IDBDatabase>} */
function connect() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(NAME, VERSION);
    request.onupgradeneeded = () => request.result.createObjectStore(ITEMS);
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      const database = request.result;
      database.onclose = database.onversionchange = () => {
        database.close();
        connection = null;
      };
      resolve(database);
    };
  });
}

/**
 * Does all of `work`, or none.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(items: IDBObjectStore) => T} work
 * @returns {Promise<T>}
 */
async function transact(mode, work) {
  const database = await (connection ??= connect()).catch((error) => {
    connection = null;
    throw error;
  });
  return new Promise((resolve, reject) => {
    const transaction = database.transaction(ITEMS, mode);
    transaction.onabort = () => reject(transaction.error);
    const result = work(transaction.objectStore(ITEMS));
    transaction.oncomplete = () => resolve(result);
  });
}

/** @param {string[]} replacedElsewhere */
function announce(replacedElsewhere = []) {
  for (const listener of listeners) listener(replacedElsewhere);
}

/** @param {string} key */
function settle(key) {
  unstored.delete(key);
  note(JOURNAL + key, null);
}

/** @param {string} key @param {Addition} addition */
async function store(key, addition) {
  unstored.set(key, addition);
  try {
    await transact('readwrite', (items) => {
      items.put(addition.item, key);
      for (const old of addition.replaces) items.delete(old);
    });
    settle(key);
    otherTabs.postMessage(addition.replaces);
  } catch {
    addition.isRefused = true;
  }
  announce();
}

/**
 * Keeps an item, and gives its key at once.
 * @param {Item} item
 * @param {string | null} [replaced] The key of its last version.
 */
export function add(item, replaced) {
  lastTime = Math.max(Date.now(), lastTime + 1);
  const key = `${item.kind}.${lastTime}.${Math.random().toString(36).slice(2)}`;
  const last = unstored.get(replaced ?? '');
  const replaces = replaced ? [replaced, ...(last?.replaces ?? [])] : [];
  if (item.kind !== 'volume') note(JOURNAL + key, JSON.stringify({ item, replaces }));
  if (replaced) settle(replaced);
  store(key, { item, replaces, isRefused: last?.isRefused });
  return key;
}

/** @param {string[]} keys */
export async function remove(keys) {
  const all = keys.flatMap((key) => [key, ...(unstored.get(key)?.replaces ?? [])]);
  keys.forEach(settle);
  try {
    await transact('readwrite', (items) => all.forEach((key) => items.delete(key)));
    otherTabs.postMessage([]);
    retry();
  } finally {
    announce();
  }
}

/**
 * The items of a kind with their keys, the newest first. Only new ones are read.
 * @template {keyof Kinds} K
 * @param {K} kind
 */
export async function list(kind) {
  const range = IDBKeyRange.bound(`${kind}.`, `${kind}/`);
  const additions = [...unstored].filter(([key]) => range.includes(key));
  /** @type {string[]} */
  let keys = [];
  await transact('readonly', (items) => {
    const request = items.getAllKeys(range);
    request.onsuccess = () => {
      keys = request.result.map(String);
      for (const key of keys.filter((each) => !cache.has(each))) {
        const reading = items.get(key);
        reading.onsuccess = () => cache.set(key, reading.result);
      }
    };
    // A browser that allows no database still has this tab's additions to show.
  }).catch(() => {});
  const found = new Map(keys.map((key) => [key, cache.get(key)]));
  for (const [key, { item, replaces }] of additions) {
    replaces.forEach((old) => found.delete(old));
    found.set(key, item);
  }
  const entries = /** @type {[string, Kinds[K]][]} */ ([...found].filter(([, item]) => item));
  return entries.sort(([a], [b]) => (a < b ? 1 : -1));
}

/** What the browser would not take. */
export function refused() {
  const additions = [...unstored].filter(([, { isRefused }]) => isRefused);
  return additions.map(([key, { item }]) => /** @type {[string, Item]} */ ([key, item]));
}

export function retry() {
  for (const [key, addition] of unstored) if (addition.isRefused) store(key, addition);
}

/** @param {(replacedElsewhere: string[]) => void} listener Hears of each change, in any tab. */
export function watch(listener) {
  listeners.add(listener);
}

otherTabs.onmessage = ({ data }) => announce(data);
addEventListener('beforeunload', (event) => {
  const isAtRisk = (/** @type {Addition} */ each) => each.isRefused || each.item.kind === 'volume';
  if ([...unstored.values()].some(isAtRisk)) event.preventDefault();
});
for (const [key, addition] of notes(JOURNAL)) store(key, addition);
