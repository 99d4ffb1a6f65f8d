// Runs the engine off the page's thread, one call at a time.

import { instantiate } from './engine.js';

const POLL_MS = 25;

/** @type {ReturnType<typeof instantiate>} */
let call;
/** The address of a blob, which the page revokes to stop the call. */
let ticket = '';
let nextPoll = 0;

// A busy worker hears no messages, and shared memory needs headers that a static host may not send.
// It can still read a blob. Ending the worker would also stop it, but would lose its hash table.
function isAbandoned() {
  const now = performance.now();
  if (now < nextPoll) return false;
  try {
    const request = new XMLHttpRequest();
    request.open('GET', ticket, false);
    request.send();
  } catch {
    return true;
  }
  // A slow look must not take much of the search's time.
  const after = performance.now();
  nextPoll = after + Math.min(Math.max(POLL_MS, 20 * (after - now)), 4 * POLL_MS);
  return false;
}

onmessage = ({ data }) => {
  try {
    call ??= instantiate(data.module, isAbandoned);
    if (data.tables) call('open_tables', [data.tables]);
    ticket = data.ticket;
    nextPoll = performance.now() + POLL_MS;
    const result = call(data.name, data.values, (sent) => postMessage({ sent }));
    postMessage({ result });
  } catch (error) {
    // A bug brings its own message. Without one, an allocation or the stack has failed.
    const isBug = error instanceof Error && error.name === 'Error';
    const tooLarge =
      'that needs more memory than this browser gives; the `saltus` command has more';
    postMessage({ failure: isBug ? error.message : tooLarge });
  }
};
