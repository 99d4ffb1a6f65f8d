// The library: all that the user has played, opened or typed, to search, export and delete.

import { confirmed } from '../dialogs.js';
import { button, clickable, counted, fill, html, iconButton } from '../dom.js';
import { menu } from '../forms.js';
import { askWhatToOpen, openRow } from '../library/opening.js';
import { allRows, deleteRows, exportRows, isGame } from '../library/rows.js';
import { watch } from '../library/store.js';
import { SearchList } from '../search-list.js';

/** @import {Row} from '../library/rows.js' */
/** @import {Shell} from '../types.js' */

const ABOUT = `Every game that you play or open, and every peg game and formula that you type, stays
  here until you delete it. It is kept in this browser only, so export what you would hate to lose.`;
/** A collection comes as many changes, which are shown together. */
const SETTLING_MS = 100;

export class LibraryView {
  /** The one that is listed, or else all are. */
  #collection = '';
  /** @type {Row[]} */
  #rows = [];
  /** @type {SearchList<Row>} */
  #list = new SearchList('Words in any order', {
    draw: (row) => this.#row(row),
    changed: () => this.#count(),
  });
  #scope = html('div');
  #tally = html('p', { class: 'note tally', role: 'status' });
  #export = button('Export as PDN', 'save', () =>
    exportRows(
      this.#list.found.filter(isGame),
      `${this.#collection.replace(/\.\w+$/, '') || 'library'} ${this.#list.search.value}`,
    ),
  );
  #delete = button('Delete these', 'trash', () => this.#remove(this.#list.found));
  #timer = 0;
  #shell;

  /** @param {Shell} shell */
  constructor(shell) {
    this.#shell = shell;
    const open = button('Open', 'open', () => askWhatToOpen(shell), 'primary');
    this.element = html(
      'section',
      'library card stack',
      html('div', {}, html('h1', {}, 'Library'), html('p', 'note', ABOUT)),
      html('div', 'pair', this.#scope, this.#list.search),
      html('div', 'toolbar', this.#tally, open, this.#export, this.#delete),
      this.#list.element,
    );
    watch(() => {
      clearTimeout(this.#timer);
      if (this.element.isConnected) this.#timer = setTimeout(() => this.#load(true), SETTLING_MS);
    });
  }

  enter() {
    // A browser that is short of room may otherwise empty a site's storage unasked.
    navigator.storage?.persist?.();
    this.#load(false);
  }

  leave() {}

  keys() {
    return { '/': () => this.#list.search.focus() };
  }

  /** @param {string} collection */
  choose(collection) {
    [this.#collection, this.#list.search.value] = [collection, ''];
    if (this.element.isConnected) this.#load(false);
  }

  /** @param {boolean} keepsPlace */
  async #load(keepsPlace) {
    this.#rows = await allRows();
    const groups = Map.groupBy(this.#rows, ({ collection }) => collection);
    if (!groups.has(this.#collection)) this.#collection = '';
    /** @type {[string, string][]} */
    const choices = [...groups].map(([name, { length }]) => [
      name,
      `${name} (${length.toLocaleString('en')})`,
    ]);
    const show = (keepsPlace = false) =>
      this.#list.show(groups.get(this.#collection) ?? this.#rows, keepsPlace);
    const choose = (/** @type {string} */ collection) => {
      this.#collection = collection;
      show();
    };
    fill(
      this.#scope,
      menu('Collection', [['', 'Everything'], ...choices], this.#collection, choose),
    );
    show(keepsPlace);
  }

  #count() {
    const { found } = this.#list;
    this.#tally.textContent = this.#rows.length === 0 ? 'Nothing here yet.' : this.#counted(found);
    this.#export.disabled = !found.some(isGame);
    this.#delete.disabled = found.length === 0;
  }

  /** @param {Row[]} rows */
  #counted(rows) {
    return counted(rows.length, rows.every(isGame) ? 'game' : 'item');
  }

  /** @param {Row} row */
  #row(row) {
    const names = html('span', 'names', row.title, html('small', {}, row.detail));
    return html(
      'div',
      'listed',
      clickable('entry', () => openRow(row, this.#shell), names, html('b', {}, row.result)),
      iconButton('Save as a file', 'save', () => exportRows([row], `${row.title} ${row.detail}`)),
      iconButton('Delete', 'trash', () => this.#remove([row])),
    );
  }

  /** @param {Row[]} rows */
  async #remove(rows) {
    const what = rows.length === 1 ? `“${rows[0].title}”` : this.#counted(rows);
    if (
      !(await confirmed(`Delete ${what}?`, 'This cannot be undone.', ['Keep', 'Delete for good']))
    )
      return;
    this.#shell.forget(new Set(rows.map(({ key }) => key)));
    await deleteRows(rows);
  }
}
