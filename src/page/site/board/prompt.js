// The line under a board, which says what to do next.

import { fill, html } from '../dom.js';

/** @import {Child} from '../dom.js' */
/**
 * @typedef {{title: string, detail?: string, badge?: Child, tone?: string, actions?: Child[]}}
 *   Message
 */

export class Prompt {
  #badge = html('span', 'badge');
  #words = html('div', { class: 'words', role: 'status' });
  #actions = html('div', 'actions');
  element = html('div', 'prompt', this.#badge, this.#words, this.#actions);

  /** @param {Message} message */
  say({ title, detail, badge, tone = '', actions = [] }) {
    this.element.className = `prompt card ${tone}`;
    fill(this.#badge, badge);
    fill(this.#words, html('strong', {}, title), detail && html('span', {}, detail));
    // A button that stays is left in place, so that a click on it is not lost.
    const [old, fresh] = [this.#actions.childNodes, actions.filter(Boolean)];
    if (fresh.length !== old.length || fresh.some((action, index) => action !== old[index]))
      fill(this.#actions, ...fresh);
  }
}
