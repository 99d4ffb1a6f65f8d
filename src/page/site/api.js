// Asks the engine, which has all the rules.

import { send } from './transport.js';

/** @import {Answers} from './types.js' */

/** What was asked cannot be done. Any other error is a fault of the page or the engine. */
export class Refusal extends Error {}

/**
 * A reply is lines of JSON, of which the last is the answer. Aborting stops the search.
 * @template {keyof Answers} R
 * @param {R} route
 * @param {object} question
 * @param {AbortSignal} [signal]
 * @param {(progress: Answers[R]) => void} [heard] Gets every line.
 * @returns {Promise<Answers[R]>}
 */
export async function ask(route, question, signal, heard) {
  const body = question instanceof Blob ? question : JSON.stringify(question);
  let answer;
  for await (const line of send(route, body, signal)) {
    signal?.throwIfAborted();
    answer = JSON.parse(line);
    if (typeof answer.error === 'string') throw new Refusal(answer.error);
    heard?.(answer);
  }
  signal?.throwIfAborted();
  if (answer === undefined) throw new Error('the engine gave no answer');
  return answer;
}

/** Work of which only the newest matters: starting it again abandons what came before. */
export class Latest {
  #controller = new AbortController();

  restart() {
    this.#controller.abort();
    this.#controller = new AbortController();
    return this.#controller.signal;
  }
}

/** @param {unknown} error */
export function wasAbandoned(error) {
  return error instanceof DOMException && error.name === 'AbortError';
}

/**
 * An error as a sentence.
 * @param {unknown} error
 */
export function explain(error) {
  const text = error instanceof Error ? error.message : String(error);
  const quoted = text.replace(/`([^`]*)`/g, '“$1”');
  return `${quoted.charAt(0).toUpperCase()}${quoted.slice(1)}`.replace(/[\w”"]$/, '$&.');
}

/** @param {number} ms @param {AbortSignal} signal */
export async function pause(ms, signal) {
  await new Promise((resolve) => setTimeout(resolve, ms));
  signal.throwIfAborted();
}

export function randomSeed() {
  return Math.floor(Math.random() * 2 ** 31);
}
