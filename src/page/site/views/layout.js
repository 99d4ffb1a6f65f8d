// The columns that every view is made of.

import { html } from '../dom.js';

/** @import {Child} from '../dom.js' */

/**
 * @param {string} style
 * @param {{stage: Child[], panel?: Child, side?: Child[]}} parts The board and its prompt, what
 *   goes to their right, and what goes to their left.
 */
export function layout(style, { stage, panel, side }) {
  const columns = [html('div', 'stage', ...stage), panel, side && html('aside', 'side', ...side)];
  return html('div', `layout ${style}`, ...columns);
}

/** @param {Child[]} children */
export function panel(...children) {
  return html('section', 'card stack panel-form', ...children);
}

/**
 * The card that names a view.
 * @param {string} title
 * @param {Child} about
 * @param {Child[]} children
 */
export function introduction(title, about, ...children) {
  const heading = html('div', {}, html('h1', {}, title), html('p', 'note', about));
  return html('section', 'card stack', heading, ...children);
}
