// Dialogs and passing messages.

import { Refusal, explain, wasAbandoned } from './api.js';
import { button, html, iconButton } from './dom.js';

/** @import {Child} from './dom.js' */

const TOAST_MS = 8000;

/** @param {string} title @param {Child[]} children */
export function showDialog(title, ...children) {
  const dialog = html('dialog', { 'aria-label': title });
  const close = iconButton('Close', 'close', () => dialog.close());
  dialog.append(html('div', 'stack', html('h2', {}, title), ...children), close);
  dialog.addEventListener('close', () => {
    dialog.remove();
    toasts().append(...dialog.querySelectorAll('.toast'));
  });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * @param {string} title
 * @param {string} text
 * @param {[no: string, yes: string]} answers
 * @returns {Promise<boolean>}
 */
export function confirmed(title, text, [no, yes]) {
  const dialog = showDialog(
    title,
    html('p', {}, text),
    html(
      'div',
      'pair',
      button(no, null, () => dialog.close()),
      button(yes, null, () => dialog.close('yes'), 'danger'),
    ),
  );
  return new Promise((resolve) => {
    dialog.addEventListener('close', () => resolve(dialog.returnValue === 'yes'));
  });
}

/** Where notices go. An open dialog would cover anything outside it. */
function toasts() {
  const host = document.querySelector('dialog[open]') ?? document.body;
  return host.querySelector(':scope > .toasts') ?? host.appendChild(html('div', 'toasts'));
}

/**
 * @param {string} text
 * @param {{offer?: [label: string, action: () => unknown], topic?: string, isLasting?: boolean}} how
 *   A notice replaces the last on its topic. A lasting one stays until it is dismissed.
 */
export function toast(text, { offer, topic = text, isLasting } = {}) {
  for (const old of document.querySelectorAll('.toast'))
    if (old.getAttribute('data-topic') === topic) old.remove();
  const attributes = { class: 'toast', role: 'alert', 'data-topic': topic };
  const element = html('div', attributes, html('span', {}, text));
  if (offer) {
    element.append(
      button(offer[0], null, () => {
        element.remove();
        offer[1]();
      }),
    );
  }
  element.append(iconButton('Dismiss', 'close', () => element.remove()));
  toasts().append(element);
  if (!isLasting) setTimeout(() => element.remove(), TOAST_MS);
}

/**
 * Tells of an error, in `place` or else in passing.
 * @param {unknown} error
 * @param {Element} [place]
 */
export function report(error, place) {
  if (wasAbandoned(error)) return;
  if (!(error instanceof Refusal)) console.error(error);
  if (place) place.textContent = explain(error);
  else toast(explain(error));
}
