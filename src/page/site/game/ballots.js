// The list from which a checkers ballot is chosen.

import { Latest, ask } from '../api.js';
import { clickable, html } from '../dom.js';
import { SearchList, folded } from '../search-list.js';

/** @import {Ballot} from '../types.js' */
/** @typedef {Ballot & {words: string}} Row */

/** The squares of the men that an 11-man ballot takes off. @param {Ballot} ballot */
function removed({ position }) {
  const kept = new Set(position?.match(/\d+/g)?.map(Number));
  const squares = Array.from({ length: 32 }, (_, index) => index + 1);
  return squares.filter((square) => position && (square <= 12 || square > 20) && !kept.has(square));
}

/** @param {Ballot} ballot */
function about(ballot) {
  return ballot.position
    ? `without ${removed(ballot).join(' and ')}`
    : (ballot.traditionalName ?? '');
}

export class BallotList {
  /** @type {SearchList<Row>} */
  #list = new SearchList('Name, moves or number', { draw: (row) => this.#row(row) });
  element = html(
    'div',
    'field ballots',
    html('span', 'label', 'Choose one, or it is drawn from this list'),
    this.#list.search,
    this.#list.element,
  );
  /** @type {Row[]} */
  #rows = [];
  /** @type {Row | null} */
  #chosen = null;
  #work = new Latest();
  #loading = Promise.resolve();

  /** @param {string} book The deck's name, or nothing. */
  show(book) {
    const signal = this.#work.restart();
    [this.element.hidden, this.#chosen] = [!book, null];
    if (!book) return;
    this.#loading = ask('ballots', { book }, signal).then((deck) => {
      this.#rows = deck.map((each) => ({
        ...each,
        words: folded([each.name, ...each.moves, about(each)].join(' ')),
      }));
      this.#list.show(this.#rows);
    });
  }

  /** @returns {Promise<Ballot | undefined>} */
  async draw() {
    await this.#loading;
    const { found } = this.#list;
    const chosen = found.find((row) => row === this.#chosen);
    return chosen ?? found[Math.floor(Math.random() * found.length)];
  }

  /** @param {Row} row */
  #row(row) {
    const choose = () => {
      this.#chosen = this.#chosen === row ? null : row;
      this.#list.show(this.#rows, true);
    };
    return clickable(
      { class: 'entry', 'aria-pressed': String(row === this.#chosen) },
      choose,
      html('span', 'number', row.name),
      html('span', 'names', row.moves.join(' ')),
      html('small', {}, about(row)),
    );
  }
}
