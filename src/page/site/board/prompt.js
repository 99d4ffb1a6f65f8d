// The line under a board, which says what to do next.

import { fill, html } from '../dom.js';
import { refill } from '../presses.js';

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
    refill(this.#actions, ...actions);
  }
}
