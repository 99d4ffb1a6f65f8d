// Everything about the game on a board that outlives a reload.

import { SIDES, resultText } from '../words.js';
import { MoveNode } from './tree.js';

/** @import {Ending, Game, GameFile, GameName, Picture, Side, Spot} from '../types.js' */
/**
 * @typedef {{left: number[], increment: number}} Clock In milliseconds.
 * @typedef {object} Match
 * @property {number[]} levels The engine's level for each side, or 0 for a person.
 * @property {Clock | null} clock
 * @property {boolean} isStudy Whether a new move is a variation, rather than the game itself.
 * @property {boolean} isPaused
 * @property {boolean} flipped
 * @property {Ending | null} forfeit A loss on time or by resignation, at the end of the main line.
 * @property {Spot[]} path A move that is partly entered.
 * @property {Picture | null} draft What is in the position editor, while that is open.
 * @typedef {Match & {file: GameFile, at: number[]}} Saved
 */

const FIRST_OPPONENT = 2;

/**
 * A game between people, at its start.
 * @param {GameFile} file
 * @param {Partial<Saved>} changes
 * @returns {Saved}
 */
export function newGame(file, changes = {}) {
  return {
    file,
    at: [],
    levels: [0, 0],
    clock: null,
    isStudy: false,
    isPaused: false,
    flipped: false,
    forfeit: null,
    path: [],
    draft: null,
    ...changes,
  };
}

/** @param {GameFile['start']} start @returns {GameFile} */
export function emptyFile(start) {
  return { start, tags: [], line: { comments: [], plies: [] } };
}

/**
 * What a newcomer finds.
 * @param {GameName} game
 */
export function firstGame(game) {
  return newGame(emptyFile({ game }), { levels: [0, FIRST_OPPONENT] });
}

export class Session {
  /** @param {Saved} saved */
  constructor(saved) {
    const { file, at, ...match } = structuredClone(saved);
    this.start = file.start;
    this.tags = new Map(file.tags);
    this.root = MoveNode.fromLine(file.line);
    this.node = this.root.find(at);
    /** @type {Match} */
    this.match = match;
  }

  /** @returns {Saved} */
  save() {
    const file = { start: this.start, tags: [...this.tags], line: this.root.toLine() };
    return { ...this.match, file, at: this.node.address() };
  }

  /**
   * The game as others should see it, with its players and its result.
   * @returns {GameFile}
   */
  file() {
    const tags = new Map(this.tags);
    const { levels, forfeit } = this.match;
    levels.forEach((level, side) => {
      if (level > 0) tags.set(SIDES[this.start.game][side], `saltus level ${level}`);
    });
    if (forfeit) tags.set('Result', resultText(forfeit)).set('Termination', forfeit.reason);
    return { ...this.save().file, tags: [...tags] };
  }

  /** @returns {Game} */
  game(node = this.node) {
    return { start: this.start, moves: node.history().map(({ text }) => text) };
  }

  /** @param {Side} side */
  playerName(side) {
    const name = this.tags.get(SIDES[this.start.game][side])?.trim();
    return name && name !== '?' ? name : null;
  }

  /** The forfeit, if it happened at the position that is shown. */
  forfeitHere() {
    return this.node === this.root.end() ? this.match.forfeit : null;
  }
}
