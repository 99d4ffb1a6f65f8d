// Where each view was left. A tab has its own copy, and a new tab starts from the latest of any.
// This may be overwritten, so whatever must not be lost is in the library too.

/** Another version gets other keys, so no release spoils what another has kept. */
const PREFIX = 'saltus.v3.';
const PREFIXES = [PREFIX, 'saltus.v2.', 'saltus.v1.'];
const STORAGES = /** @type {const} */ (['sessionStorage', 'localStorage']);
/** A longer text would crowd out everything else. */
const LONGEST_SHARED = 500_000;

/** @type {Map<string, string>} What this tab last read or wrote, by key. */
const seen = new Map();

/**
 * Version 1 kept a move's notes in three lists, by their kind.
 * @param {string} _
 * @param {any} value
 */
function withNotesInOrder(_, value) {
  if (!value?.variations) return value;
  const { text, mark, glyphs, comments, variations } = value;
  return { text, mark, notes: [...glyphs, ...comments, ...variations] };
}

/** @param {Storage} storage @param {string} name */
function read(storage, name) {
  const key = PREFIXES.map((prefix) => prefix + name).find((each) => each in storage);
  if (!key) return null;
  seen.set(key, storage[key]);
  return JSON.parse(storage[key], withNotesInOrder);
}

/**
 * @template {object} T
 * @param {string} name
 * @param {T} usual Supplies whatever was not kept, or is of another type.
 * @returns {T}
 */
export function recall(name, usual) {
  try {
    const kept = read(sessionStorage, name) ?? read(localStorage, name) ?? {};
    const entries = Object.entries(usual).map(([key, value]) => {
      const fits = value === null || kept[key]?.constructor === value.constructor;
      return [key, fits ? (kept[key] ?? null) : value];
    });
    return Object.fromEntries(entries);
  } catch {
    return usual;
  }
}

/**
 * What any tab kept last.
 * @param {string} name
 */
export function latest(name) {
  try {
    return JSON.parse(localStorage[PREFIX + name]);
  } catch {
    return null;
  }
}

/** @param {string} name @param {object} state @param {boolean} isShared Whether new tabs start from it. */
export function keep(name, state, isShared = true) {
  const [key, text] = [PREFIX + name, JSON.stringify(state)];
  write('sessionStorage', key, text);
  if (isShared && text !== seen.get(key)) write('localStorage', key, text);
  seen.set(key, text);
}

/**
 * Notes a text for this tab and for all others, or with null takes it away.
 * @param {string} name
 * @param {string | null} text
 */
export function note(name, text) {
  for (const storage of STORAGES) write(storage, PREFIX + name, text);
}

/**
 * The states whose names start so, by the rest of the name.
 * @param {string} start
 * @returns {Map<string, any>}
 */
export function notes(start) {
  try {
    const all = STORAGES.flatMap((storage) => Object.entries(window[storage]));
    const found = all.filter(([key]) => key.startsWith(PREFIX + start));
    return new Map(
      found.map(([key, text]) => [key.slice((PREFIX + start).length), JSON.parse(text)]),
    );
  } catch {
    return new Map();
  }
}

/** @param {typeof STORAGES[number]} storage @param {string} key @param {string | null} text */
function write(storage, key, text) {
  try {
    if (text && (storage === 'sessionStorage' || text.length <= LONGEST_SHARED))
      window[storage].setItem(key, text);
    else window[storage].removeItem(key);
  } catch {
    // The old text must not pass for the new. The library speaks up if it is refused too.
    if (text) write(storage, key, null);
  }
}
