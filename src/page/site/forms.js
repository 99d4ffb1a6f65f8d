// The controls of dialogs and panels.

import { html } from './dom.js';
import { FULL_LEVEL, levelName } from './words.js';

/** @import {Child} from './dom.js' */

let groups = 0;

/**
 * A control that was worked with a pointer gives the arrow keys back to the view.
 * @template {HTMLElement} E
 * @param {E} control
 * @param {() => unknown} changed
 */
function choice(control, changed) {
  let isPointedAt = false;
  control.addEventListener('pointerdown', () => (isPointedAt = true));
  control.addEventListener('keydown', () => (isPointedAt = false));
  control.addEventListener('change', () => {
    if (isPointedAt && !control.closest('dialog')) control.blur();
    isPointedAt = false;
    changed();
  });
  return control;
}

/** @param {string} label @param {Child[]} controls */
export function field(label, ...controls) {
  return html('label', 'field', html('span', 'label', label), ...controls);
}

/**
 * A row of choices of which one is on.
 * @template T
 * @param {string} label
 * @param {[T, ...Child[]][]} choices Each value, and what stands for it.
 * @param {T} value
 * @param {(value: T) => unknown} changed
 */
export function segments(label, choices, value, changed) {
  const name = `group-${groups++}`;
  const options = choices.map(([own, ...face]) => {
    const input = html('input', { type: 'radio', name, checked: own === value });
    return html(
      'label',
      {},
      choice(input, () => changed(own)),
      html('span', {}, ...face),
    );
  });
  const group = html(
    'div',
    { class: 'segments', role: 'radiogroup', 'aria-label': label },
    ...options,
  );
  return html('div', 'field', html('span', 'label', label), group);
}

/**
 * @template T
 * @param {string} label
 * @param {[T, string][]} choices
 * @param {T} value
 * @param {(value: T) => unknown} changed
 */
export function menu(label, choices, value, changed) {
  const options = choices.map(([own, text]) => html('option', { selected: own === value }, text));
  const select = html('select', { 'aria-label': label }, ...options);
  return choice(select, () => changed(choices[select.selectedIndex][0]));
}

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => unknown} changed */
export function checkbox(label, checked, changed) {
  const input = html('input', { type: 'checkbox', checked });
  input.addEventListener('change', () => changed(input.checked));
  return html('label', 'checkbox', input, label);
}

/** @param {string} label @param {string} placeholder @param {(words: string) => unknown} changed */
export function searchField(label, placeholder, changed) {
  const input = html('input', { type: 'search', 'aria-label': label, placeholder });
  input.addEventListener('input', () => changed(input.value));
  return input;
}

/**
 * The engine's strength, in tenths of a level.
 * @param {number} value
 * @param {(level: number) => unknown} changed
 */
export function levelField(value, changed) {
  const range = { min: 0.1, max: FULL_LEVEL, step: 0.1, value };
  const input = html('input', { type: 'range', 'aria-label': 'Level', ...range });
  const name = html('span', 'label', `Level ${levelName(value)}`);
  input.addEventListener('input', () => {
    name.textContent = `Level ${levelName(input.valueAsNumber)}`;
    changed(input.valueAsNumber);
  });
  return html('div', 'field', name, input);
}

/**
 * A whole number, which is passed on only when it is in range.
 * @param {string} label
 * @param {[least: number, most: number]} range
 * @param {number} value
 * @param {(value: number) => unknown} changed
 */
export function numberField(label, [min, max], value, changed) {
  const input = html('input', { type: 'number', required: true, min, max, value });
  input.addEventListener('input', () => input.validity.valid && changed(input.valueAsNumber));
  return field(label, input);
}

/**
 * The rows and columns of a Phutball board.
 * @param {{rows: number, columns: number}} size Changed in place.
 * @param {() => unknown} changed
 */
export function sizeFields(size, changed = () => {}) {
  const resize = (/** @type {Partial<typeof size>} */ change) => {
    Object.assign(size, change);
    changed();
  };
  return html(
    'div',
    'pair',
    numberField('Rows', [3, 25], size.rows, (rows) => resize({ rows })),
    numberField('Columns', [1, 25], size.columns, (columns) => resize({ columns })),
  );
}

/** @param {string} label @param {number} rows */
export function codeArea(label, rows) {
  return html('textarea', {
    'aria-label': label,
    rows,
    spellcheck: 'false',
    autocapitalize: 'off',
  });
}

/** A place for the reason that something was refused. */
export function faultLine() {
  return html('p', { class: 'fault', role: 'alert' });
}

/**
 * @param {() => unknown} submitted
 * @param {Child[]} children
 */
export function form(submitted, ...children) {
  const element = html('form', 'stack', ...children);
  element.addEventListener('submit', (event) => {
    event.preventDefault();
    submitted();
  });
  return element;
}

/** @param {string} label */
export function submitButton(label) {
  return html('button', 'button primary', label);
}
