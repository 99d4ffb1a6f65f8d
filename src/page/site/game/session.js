// Everything about the game on a board that outlives a reload.
//
// A game is in play until it ends, and its moves are its main line. From then on it is a record,
// as is any game that was opened. A record never changes: new moves are only tried, beside it.

import { SIDES, resultText, winnerOf } from '../words.js';
import { MoveNode } from './tree.js';

/** @import {Ending, Game, GameFile, GameName, Review, Side, Spot} from '../types.js' */
/** @import {Try} from './tree.js' */
/**
 * @typedef {{left: number[], increment: number}} Clock In milliseconds.
 * @typedef {object} Match How play goes on.
 * @property {number[]} levels The engine's level for each side, or 0 for a person.
 * @property {Clock | null} clock
 * @property {boolean} isPaused
 * @property {boolean} flipped
 * @property {Spot[]} path A move that is partly entered.
 * @typedef {object} Work What the user would miss.
 * @property {GameFile} file
 * @property {boolean} isRecord
 * @property {Try[]} tries
 * @property {number[][]} movers The levels that have moved for each side.
 * @property {(Review & {moves: string[]}) | null} review
 * @typedef {Match & Work & {at: number[], collection: string | null}} Saved
 */

const FIRST_OPPONENT = 2;

/**
 * A game between people, at its start.
 * @param {GameFile} file
 * @param {Partial<Saved>} changes
 * @returns {Saved}
 */
export function newGame(file, changes = {}) {
  const work = { file, isRecord: false, tries: [], movers: [[], []], review: null };
  const match = { levels: [0, 0], clock: null, isPaused: false, flipped: false, path: [] };
  return { ...work, ...match, at: [], collection: null, ...changes };
}

/** @param {GameFile['start']} start @param {string[]} moves @returns {GameFile} */
export function plainFile(start, moves = []) {
  const plies = moves.map((text) => ({ text, mark: '', notes: [] }));
  return { start, tags: [], line: { comments: [], plies } };
}

/**
 * What a newcomer finds.
 * @param {GameName} game
 */
export function firstGame(game) {
  return newGame(plainFile({ game }), { levels: [0, FIRST_OPPONENT] });
}

function today() {
  const now = new Date();
  const parts = [now.getFullYear(), now.getMonth() + 1, now.getDate()];
  return parts.map((part) => String(part).padStart(2, '0')).join('.');
}

export class Session {
  #movers;

  /** @param {Saved} saved */
  constructor(saved) {
    const { file, isRecord, tries, movers, review, at, collection, ...match } =
      structuredClone(saved);
    this.start = file.start;
    this.tags = new Map(file.tags);
    this.root = MoveNode.fromLine(file.line);
    for (const { from, moves } of tries) this.root.find(from).extend(moves, true);
    this.node = this.root.find(at);
    this.isRecord = isRecord;
    this.#movers = movers;
    this.review = review;
    /** The collection that has the record, if one does. */
    this.collection = collection;
    /** @type {Match} */
    this.match = match;
  }

  /** @returns {Work} */
  work() {
    const { isRecord, review } = this;
    const file = { start: this.start, tags: this.#signedTags(), line: this.root.toLine(false) };
    return { file, isRecord, tries: this.root.tries(), movers: this.#movers, review };
  }

  /** @returns {Saved} */
  save() {
    const { match, node, collection } = this;
    return structuredClone({ ...this.work(), ...match, at: node.address(), collection });
  }

  /**
   * The game as the screen has it, with the moves that were tried as variations.
   * @returns {GameFile}
   */
  fileWithTries() {
    return { start: this.start, tags: this.#signedTags(), line: this.root.toLine(true) };
  }

  /** A new game in play, whose moves are those that lead here. */
  fork() {
    const { start, moves } = this.game();
    const { levels, flipped } = this.match;
    const isInherited = (/** @type {string} */ name) =>
      name === (this.root.next() ? 'Opening' : 'Event');
    const file = {
      ...plainFile(start, moves),
      tags: [...this.tags].filter(([name]) => isInherited(name)),
    };
    return newGame(file, { at: moves.map(() => 0), levels, flipped });
  }

  /** @returns {Game} */
  game(node = this.node) {
    return { start: this.start, moves: node.history().map(({ text }) => text) };
  }

  mainLine() {
    return this.game(this.root.end()).moves;
  }

  /** Whether there is nothing to keep yet. */
  isBlank() {
    return !this.isRecord && !this.start.position && this.root.children.length === 0;
  }

  /**
   * Makes a move from the current position, and gives the node that it leads to.
   * @param {string} text
   * @param {Side} side
   */
  addMove(text, side) {
    const node = this.node.extend([text], this.isRecord);
    if (this.isRecord) return node;
    node.promote();
    this.#movers[side] = [...new Set([...this.#movers[side], this.match.levels[side]])];
    if (!this.tags.has('Date')) this.tags.set('Date', today());
    return node;
  }

  /**
   * Ends a game in play at the current position. Any moves that were taken back become tries.
   * @param {Ending} ending
   * @param {boolean} isForfeit Whether the board cannot show why.
   */
  finish(ending, isForfeit) {
    this.node.promote();
    for (const child of this.node.children) child.markAsTried();
    this.tags = new Map(this.#signedTags()).set('Result', resultText(ending));
    if (isForfeit) this.tags.set('Termination', ending.reason);
    this.isRecord = true;
  }

  /** Whether a node is the last move of a record. */
  endsAt(node = this.node) {
    return this.isRecord && node.parent !== null && node === this.root.end();
  }

  /** @returns {Ending | null} What the tags say of the end. */
  result() {
    const winner = winnerOf(this.tags.get('Result'));
    const how = this.tags.get('Termination') ?? '';
    return winner === undefined ? null : { winner, reason: /^(by|on) /.test(how) ? how : '' };
  }

  /** The tags. In play they name whoever has moved for each side, or else is about to. */
  #signedTags() {
    const tags = new Map(this.tags);
    for (const [side, name] of SIDES[this.start.game].entries()) {
      const levels = this.#movers[side].length > 0 ? this.#movers[side] : [this.match.levels[side]];
      const names = levels.map((level) => (level > 0 ? `saltus level ${level}` : 'a person'));
      if (this.isRecord) continue;
      if (levels.some(Boolean)) tags.set(name, names.join(' and '));
      else tags.delete(name);
    }
    return [...tags];
  }
}
