// Keeps each view's state. A tab has its own copy, and a new tab starts from the latest of any.

import { toast } from './dialogs.js';

/** Another version gets other keys, so no release spoils what another has kept. */
const PREFIX = 'saltus.v2.';
const VERSION_1 = 'saltus.v1.';

let hasWarned = false;

/** @param {string} key @param {(key: string, value: any) => any} [migrate] */
function read(key, migrate) {
  return JSON.parse(sessionStorage.getItem(key) ?? localStorage.getItem(key) ?? 'null', migrate);
}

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

/**
 * @template {object} T
 * @param {string} name
 * @param {T} usual Supplies whatever was not kept, or is of another type.
 * @returns {T}
 */
export function recall(name, usual) {
  try {
    const kept = read(PREFIX + name) ?? read(VERSION_1 + name, withNotesInOrder) ?? {};
    const entries = Object.entries(usual).map(([key, value]) => {
      const fits = value === null || kept[key]?.constructor === value.constructor;
      return [key, fits ? (kept[key] ?? null) : value];
    });
    return Object.fromEntries(entries);
  } catch {
    return usual;
  }
}

/** @param {string} name @param {object} state */
export function keep(name, state) {
  try {
    const text = JSON.stringify(state);
    sessionStorage.setItem(PREFIX + name, text);
    localStorage.setItem(PREFIX + name, text);
  } catch {
    if (!hasWarned)
      toast('This browser will not keep your game over a reload. Save it with Share.');
    hasWarned = true;
  }
}
