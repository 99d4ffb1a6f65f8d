// Carries a request to the handlers, which run in Web Workers.

import { Thread } from './thread.js';

/** As many as `saltus serve` runs at once. Any more wait their turn. */
const MAX_SEARCHES = 4;
/** The tables are not built while the page is starting, unless something waits for them. */
const TABLES_DELAY_MS = 2000;
const TABLES = new URL('tables', import.meta.url);

/** The cache of this version of this site, which `service-worker.js` names in the same way. */
export const CACHE = `saltus ${new URL('..', import.meta.url)}`;

const quick = new Thread();
const searchers = Array.from({ length: MAX_SEARCHES }, () => new Thread(() => tables));
/** The thread that last served each route, and so has what that route keeps. */
const regulars = new Map();

/** @type {Promise<{slow: string[], maxBytes: number}> | undefined} */
let handlers;
/** @type {Uint8Array | undefined} */
let tables;
/** @type {Promise<unknown> | undefined} */
let findingTables;

/** @param {string} text */
const encode = (text) => new TextEncoder().encode(text);
/** @param {Uint8Array} bytes */
const decode = (bytes) => new TextDecoder().decode(bytes);

/** Takes the tables from the cache, or builds them there. The board also works with none. */
async function findTables() {
  const builder = new Thread();
  // A private window, or a page without HTTPS, may have no cache.
  const cache = await globalThis.caches?.open(CACHE).catch(() => undefined);
  try {
    const kept = new Uint8Array((await (await cache?.match(TABLES))?.arrayBuffer()) ?? []);
    if (kept.length && (await builder.call('open_tables', [kept]))) return void (tables = kept);
    await builder.call('build_tables', [], (bytes) => (tables = bytes));
    if (tables) await cache?.put(TABLES, new Response(tables.slice()));
  } catch (error) {
    console.warn('The endgame tables were not built or kept.', error);
  } finally {
    builder.end();
  }
}

async function describeHandlers() {
  let json = '';
  await quick.call('describe', [], (bytes) => (json = decode(bytes)));
  setTimeout(() => (findingTables ??= findTables()), TABLES_DELAY_MS);
  return JSON.parse(json);
}

/** Starts the engine, or tries again after a failure. */
export function start() {
  return (handlers ??= describeHandlers().catch((error) => {
    handlers = undefined;
    throw error;
  }));
}

/**
 * A route's own thread if that is free, and otherwise the least busy.
 * @param {string} route
 * @returns {Thread}
 */
function searcherFor(route) {
  const least = searchers.reduce((one, other) => (other.load < one.load ? other : one));
  const thread = regulars.get(route)?.load === 0 ? regulars.get(route) : least;
  regulars.set(route, thread);
  return thread;
}

/**
 * The lines of the reply. Aborting stops the search.
 * @param {string} route
 * @param {string | Blob} body
 * @param {AbortSignal} [signal]
 * @returns {AsyncGenerator<string>}
 */
export async function* send(route, body, signal) {
  const { slow, maxBytes } = await start();
  // One byte too many is enough to be refused, however large a file is.
  const bytes =
    body instanceof Blob
      ? new Uint8Array(await body.slice(0, maxBytes + 1).arrayBuffer())
      : encode(body);
  // Analysis lists the moves from the tables. A move does without, since a clock may be running.
  if (route === 'analyse') await (findingTables ??= findTables());

  // The search also stops if the caller leaves off reading.
  const wanted = new AbortController();
  const abandon = () => wanted.abort(signal?.reason);
  signal?.throwIfAborted();
  signal?.addEventListener('abort', abandon);
  /** @type {string[]} */
  const lines = [];
  let hasEnded = false;
  let wake = () => {};
  /** @param {Uint8Array} line */
  const heard = (line) => {
    lines.push(decode(line));
    wake();
  };
  const end = () => {
    hasEnded = true;
    wake();
  };
  const thread = slow.includes(route) ? searcherFor(route) : quick;
  const call = thread.call('answer', [encode(route), bytes], heard, wanted.signal);
  call.then(end, end);
  try {
    while (!hasEnded || lines.length) {
      if (!lines.length) await new Promise((resolve) => (wake = () => resolve(null)));
      yield* lines.splice(0);
    }
    await call;
  } finally {
    signal?.removeEventListener('abort', abandon);
    if (!hasEnded) abandon();
  }
}
