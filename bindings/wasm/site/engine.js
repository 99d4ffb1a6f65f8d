// One instance of the WebAssembly module, with bytes where it has addresses.

/**
 * @param {WebAssembly.Module} module
 * @param {() => boolean} [isAbandoned] A search asks this very often, and stops once it is true.
 */
export function instantiate(module, isAbandoned = () => false) {
  /** @type {Uint8Array[]} */
  let inputs = [];
  /** @type {(bytes: Uint8Array) => void} */
  let heard;
  /** @type {(at: number, length?: number) => Uint8Array} */
  const memory = (at, length) => new Uint8Array(exports.memory.buffer, at >>> 0, length);
  const host = {
    milliseconds: () => performance.now(),
    is_abandoned: isAbandoned,
    /** @param {number} at */
    receive: (at) => memory(at).set(inputs.shift() ?? []),
    /** @param {number} at @param {number} length */
    send: (at, length) => heard(memory(at, length).slice()),
    /** @param {number} at @param {number} length */
    panicked(at, length) {
      throw new Error(`the engine has a bug: ${new TextDecoder().decode(memory(at, length))}`);
    },
  };
  /** @type {any} */
  const exports = new WebAssembly.Instance(module, { host }).exports;
  exports.start();

  /**
   * Calls an export. After an exception the instance must not be used again.
   * @param {string} name
   * @param {(Uint8Array | number)[]} values
   * @param {(bytes: Uint8Array) => void} listener Gets all that the call sends.
   */
  return function call(name, values = [], listener = () => {}) {
    inputs = values.filter((value) => typeof value !== 'number');
    heard = listener;
    return exports[name](...values.map((it) => (typeof it === 'number' ? it : it.length)));
  };
}
