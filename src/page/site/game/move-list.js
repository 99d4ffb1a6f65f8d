// The main line in two columns, broken by comments and variations.

import { clickable, html } from '../dom.js';
import { refill } from '../presses.js';
import { moveNumber } from '../words.js';

/** @import {Mistake, Side} from '../types.js' */
/** @import {MoveNode} from './tree.js' */

/** The signs of the numbered glyphs, from `$1`. One that has none is shown by its number. */
const GLYPHS = [
  '!',
  '?',
  '!!',
  '??',
  '!?',
  '?!',
  '□',
  '',
  '',
  '=',
  '',
  '',
  '∞',
  '+=',
  '=+',
  '±',
  '∓',
  '+−',
  '−+',
];

export class MoveList {
  element = html('div', { class: 'moves', role: 'group', 'aria-label': 'Moves' });
  #go;
  /** Turns a node's ply into the plies before it, counted from a move of the first player. */
  #offset = -1;
  /** @type {MoveNode | null} */
  #current = null;
  /** @type {Map<MoveNode, Mistake>} */
  #mistakes = new Map();

  /** @param {(node: MoveNode) => unknown} go */
  constructor(go) {
    this.#go = go;
  }

  /**
   * @param {MoveNode} root
   * @param {MoveNode} current
   * @param {{firstMover: Side, result: string | null, mistakes: Map<MoveNode, Mistake>}} game
   */
  show(root, current, { firstMover, result, mistakes }) {
    [this.#offset, this.#current, this.#mistakes] = [firstMover - 1, current, mistakes];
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
    if (result) parts.push(html('div', 'result', result));
    const sequels = this.#sequels(root.end());
    refill(this.element, ...parts, sequels.length > 0 && html('div', 'aside', ...sequels));
    const shown = this.element.querySelector('[aria-current]');
    if (shown instanceof HTMLElement && this.element.contains(document.activeElement))
      shown.focus({ preventScroll: true });
    this.element.scrollTop =
      shown instanceof HTMLElement ? shown.offsetTop - this.element.clientHeight / 2 : 0;
  }

  /** @param {MoveNode} node @param {string} number */
  #move(node, number = '') {
    const glyphs = node.glyphs.map(
      (glyph) => `${glyph > 6 ? ' ' : ''}${GLYPHS[glyph - 1] || `$${glyph}`}`,
    );
    const mark = (node.mark || (this.#mistakes.get(node)?.mark ?? '')) + glyphs.join('');
    const startsVariation = node.parent?.next() !== node;
    const attributes = {
      class: 'move',
      tabindex: startsVariation || node === this.#current ? 0 : -1,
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
    const isTried = first.isTried && !first.parent?.isTried;
    const preface = [isTried && html('span', 'label', 'Tried'), ...first.preface.map(comment)];
    const style = isTried ? 'variation tried' : 'variation';
    return html('div', style, ...preface, ...parts, ...this.#sequels(first.end()));
  }

  /** @param {MoveNode} last @returns {HTMLElement[]} */
  #sequels(last) {
    return last.sequels().map((sequel) => this.#variation(sequel));
  }
}

/** @param {string} text */
function comment(text) {
  return html('span', 'comment', text);
}
