// The main line in two columns, broken by comments and variations.

import { clickable, fill, html } from '../dom.js';

/** @import {Side} from '../types.js' */
/** @import {MoveNode} from './tree.js' */

/** @type {Record<number, string>} */
const GLYPHS = { 1: '!', 2: '?', 3: '!!', 4: '??', 5: '!?', 6: '?!' };

/**
 * `3.` before the first player's move, and `3…` before the second's.
 * @param {number} plies Before the move.
 */
export function moveNumber(plies) {
  return `${Math.floor(plies / 2) + 1}${plies % 2 === 0 ? '.' : '…'}`;
}

export class MoveList {
  element = html('div', { class: 'moves', role: 'group', 'aria-label': 'Moves' });
  #go;
  /** Turns a node's ply into the plies before it, counted from a move of the first player. */
  #offset = -1;
  /** @type {MoveNode | null} */
  #current = null;

  /** @param {(node: MoveNode) => unknown} go */
  constructor(go) {
    this.#go = go;
  }

  /**
   * @param {MoveNode} root
   * @param {MoveNode} current
   * @param {Side} firstMover
   * @param {string} [result]
   */
  show(root, current, firstMover, result) {
    [this.#offset, this.#current] = [firstMover - 1, current];
    /** @type {HTMLElement[]} */
    const parts = root.comments.map((text) => html('div', 'aside', comment(text)));
    let row = null;
    for (const node of root.onward().slice(1)) {
      const plies = node.ply + this.#offset;
      if (!row || plies % 2 === 0) {
        row = html('div', 'row', html('span', 'number', String(Math.floor(plies / 2) + 1)));
        if (plies % 2 === 1) row.append(html('span', 'move gap', '…'));
        parts.push(row);
      }
      row.append(this.#move(node));
      const notes = this.#notes(node);
      if (notes.length > 0) {
        parts.push(html('div', 'aside', ...notes));
        row = null;
      }
    }
    if (parts.length === 0) parts.push(html('p', 'empty', 'No moves yet'));
    fill(this.element, ...parts, result && result !== '*' && html('div', 'result', result));
    const shown = this.element.querySelector('[aria-current]');
    this.element.scrollTop =
      shown instanceof HTMLElement ? shown.offsetTop - this.element.clientHeight / 2 : 0;
  }

  /** @param {MoveNode} node @param {string} number */
  #move(node, number = '') {
    const mark = node.mark + node.glyphs.map((glyph) => GLYPHS[glyph] ?? '').join('');
    const attributes = {
      class: 'move',
      tabindex: -1,
      title: node.text,
      'aria-current': node === this.#current && 'step',
    };
    return clickable(
      attributes,
      () => this.#go(node),
      number && html('small', {}, number),
      node.text,
      mark && html('b', mark.startsWith('?') ? 'bad' : 'good', mark),
    );
  }

  /** @param {MoveNode} node @returns {HTMLElement[]} */
  #notes(node) {
    return node
      .notes()
      .map((note) => (typeof note === 'string' ? comment(note) : this.#variation(note)));
  }

  /** @param {MoveNode} first */
  #variation(first) {
    const parts = first.onward().flatMap((node) => {
      const plies = node.ply + this.#offset;
      return [
        this.#move(node, node === first || plies % 2 === 0 ? moveNumber(plies) : ''),
        ...this.#notes(node),
      ];
    });
    return html('div', 'variation', ...first.preface.map(comment), ...parts);
  }
}

/** @param {string} text */
function comment(text) {
  return html('span', 'comment', text);
}
