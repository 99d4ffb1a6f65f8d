// A long list, of which a search leaves the rows that have all its words, in any order.

import { button, html } from './dom.js';
import { searchField } from './forms.js';
import { refill } from './presses.js';

const ROWS_AT_A_TIME = 60;

/**
 * A text as it is searched: in lower case, without accents or apostrophes, and with one dash.
 * @param {string} text
 */
export function folded(text) {
  return text
    .normalize('NFD')
    .replace(/[\p{M}'’"]/gu, '')
    .replace(/\p{Pd}/gu, '-')
    .toLowerCase();
}

/** @template {{words: string}} Row Its words are `folded`. */
export class SearchList {
  element = html('div', 'rows');
  /** @type {Row[]} Those that the search leaves. */
  found = [];
  /** @type {Row[]} */
  #rows = [];
  #most = ROWS_AT_A_TIME;
  #owner;

  /** @param {string} hint @param {{draw(row: Row): Node, changed?(): void}} owner */
  constructor(hint, owner) {
    this.#owner = owner;
    this.search = searchField('Search', hint, () => this.show(this.#rows));
  }

  /** @param {Row[]} rows @param {boolean} keepsPlace Whether to stay where the list was scrolled to. */
  show(rows, keepsPlace = false) {
    // The stops of `Tinsley, M.F.` are no part of its words, but those of a date are.
    const words = folded(this.search.value)
      .split(/[\s,;]|(?<!\d)\.|\.(?!\d)/)
      .filter((word) => word !== '-');
    this.#rows = rows;
    this.found = rows.filter((row) => words.every((word) => row.words.includes(word)));
    if (!keepsPlace) [this.#most, this.element.scrollTop] = [ROWS_AT_A_TIME, 0];
    const more = () => {
      this.#most += ROWS_AT_A_TIME;
      this.show(rows, true);
    };
    refill(
      this.element,
      ...this.found.slice(0, this.#most).map(this.#owner.draw),
      this.found.length > this.#most && button('Show more', null, more, 'quiet'),
    );
    this.#owner.changed?.();
  }
}
