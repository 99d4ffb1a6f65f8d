// The page's handle on one worker.

import { ownScript } from './scripts.js';

/** A call that has not stopped this long after it was abandoned is ended with its worker. */
const PATIENCE_MS = 3000;

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

async function compile() {
  try {
    // Compiling from a stream would need the host to know the file's media type.
    const response = await fetch(new URL('saltus.wasm', import.meta.url));
    if (!response.ok) throw new Error(response.statusText);
    return await WebAssembly.compile(await response.arrayBuffer());
  } catch (cause) {
    compiled = undefined;
    const isTooOld = cause instanceof WebAssembly.CompileError || !globalThis.WebAssembly;
    const message = isTooOld
      ? 'this browser cannot run the engine, which needs WebAssembly with SIMD'
      : 'the engine could not be downloaded: reload the page when you are online';
    throw new Error(message, { cause });
  }
}

export class Thread {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** @type {Set<{signal?: AbortSignal}>} */
  #calls = new Set();
  #tables;
  #hasTables = false;

  /** @param {() => Uint8Array | undefined} [tables] Gives the endgame tables, once there are any. */
  constructor(tables) {
    this.#tables = tables;
  }

  /** How many calls it has that are still wanted. */
  get load() {
    return [...this.#calls].filter((call) => !call.signal?.aborted).length;
  }

  /**
   * Calls an export of the module, once the calls before it have ended.
   * @param {string} name
   * @param {Uint8Array[]} values
   * @param {(bytes: Uint8Array) => void} [heard]
   * @param {AbortSignal} [signal]
   * @returns {Promise<unknown>}
   */
  call(name, values, heard, signal) {
    const call = { signal };
    this.#calls.add(call);
    const result = this.#queue
      .then(() => this.#run(name, values, heard, signal))
      .finally(() => this.#calls.delete(call));
    this.#queue = result.catch(() => {});
    return result;
  }

  /** Frees the worker's memory. The next call starts another. */
  end() {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#hasTables = false;
  }

  /** @type {Thread['call']} */
  async #run(name, values, heard, signal) {
    signal?.throwIfAborted();
    const worker = (this.#worker ??= new Worker(ownScript('worker.js'), { type: 'module' }));
    const ticket = URL.createObjectURL(new Blob());
    const abandon = () => URL.revokeObjectURL(ticket);
    signal?.addEventListener('abort', abandon);
    const tables = this.#hasTables ? undefined : this.#tables?.();
    if (tables) this.#hasTables = true;
    try {
      return await new Promise((resolve, reject) => {
        worker.onerror = () => reject(new Error('the engine could not be started'));
        worker.onmessage = ({ data }) => {
          if (data.sent) heard?.(data.sent);
          else if (data.failure) reject(new Error(data.failure));
          else resolve(data.result);
        };
        signal?.addEventListener('abort', () => setTimeout(reject, PATIENCE_MS, signal.reason));
        (compiled ??= compile())
          .then((module) => worker.postMessage({ module, tables, name, values, ticket }))
          .catch(reject);
      });
    } catch (error) {
      this.end();
      throw error;
    } finally {
      signal?.removeEventListener('abort', abandon);
      abandon();
    }
  }
}
