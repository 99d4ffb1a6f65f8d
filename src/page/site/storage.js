// Keeps each view's state. A tab has its own copy, and a new tab starts from the latest of any.

import { toast } from './dialogs.js';

/** Another version gets other keys, so no release spoils what another has kept. */
const PREFIX = 'saltus.v1.';

let hasWarned = false;

/**
 * @template {object} T
 * @param {string} name
 * @param {T} usual Supplies whatever was not kept, or is of another type.
 * @returns {T}
 */
export function recall(name, usual) {
  try {
    const text = sessionStorage.getItem(PREFIX + name) ?? localStorage.getItem(PREFIX + name);
    const kept = JSON.parse(text ?? '{}');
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
