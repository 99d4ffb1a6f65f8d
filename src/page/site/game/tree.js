// The moves of a game, with their variations and comments.

/** @import {Line, Ply} from '../types.js' */
/** @typedef {{from: number[], moves: string[]}} Try Moves that were tried, from an address. */

export class MoveNode {
  /** @type {MoveNode[]} Those of the record come before those that were tried. */
  children = [];
  /** @type {string[]} The comments before the move, if it starts a variation. */
  preface = [];
  /** @type {number[]} */
  glyphs = [];
  /** @type {string[]} */
  comments = [];
  /** @type {number[]} How many variations come before each comment. */
  #places = [];
  ply = 0;
  /** Whether the move is on the scratch pad, and so no part of the record. */
  isTried = false;

  /**
   * @param {MoveNode | null} parent The root, which is the start of the game, has none.
   * @param {Partial<Ply>} ply
   */
  constructor(parent, { text = '', mark = '', notes = [] } = {}) {
    this.parent = parent;
    this.text = text;
    this.mark = mark;
    let variations = 0;
    for (const note of notes) {
      if (typeof note === 'number') this.glyphs.push(note);
      else if (typeof note === 'string') this.#places[this.comments.push(note) - 1] = variations;
      else variations += 1;
    }
    if (parent) this.ply = parent.ply + 1;
    parent?.children.push(this);
  }

  /**
   * The root of a game.
   * @param {Line} line
   */
  static fromLine(line) {
    const root = new MoveNode(null, { notes: line.comments });
    root.#graft({ comments: [], plies: line.plies });
    return root;
  }

  /** @param {Line} line */
  #graft({ comments, plies }) {
    /** @type {MoveNode} */
    let parent = this;
    for (const ply of plies) {
      const node = new MoveNode(parent, ply);
      if (parent === this) node.preface = comments;
      for (const note of ply.notes) if (typeof note === 'object') parent.#graft(note);
      parent = node;
    }
  }

  /**
   * The whole game, from its root.
   * @param {boolean} withTries Whether the moves that were tried are given, as variations.
   * @returns {Line}
   */
  toLine(withTries) {
    const first = this.next();
    const { comments, plies } = first
      ? first.#lineFromHere(withTries)
      : { comments: [], plies: [] };
    return { comments: [...this.comments, ...comments], plies };
  }

  /** @param {boolean} withTries @returns {Line} */
  #lineFromHere(withTries) {
    const plies = this.onward().map((node) => {
      const notes = node.notes().flatMap(
        /** @returns {(string | Line)[]} */ (note) => {
          if (typeof note === 'string') return [note];
          return withTries || !note.isTried ? [note.#lineFromHere(withTries)] : [];
        },
      );
      // A variation stands in place of a move, so one that goes on past the end repeats the last.
      const again = { text: node.text, mark: '', notes: [] };
      const sequels = (withTries ? node.sequels() : []).map((sequel) => ({
        comments: [],
        plies: [again, ...sequel.#lineFromHere(true).plies],
      }));
      const all = [...node.glyphs, ...notes, ...sequels, ...(node.next()?.preface ?? [])];
      return { text: node.text, mark: node.mark, notes: all };
    });
    return { comments: this.preface, plies };
  }

  /**
   * Every line that was tried after this node of the record, in an order that rebuilds them.
   * @returns {Try[]}
   */
  tries() {
    const leaves = this.#subtree().filter((node) => node.isTried && node.children.length === 0);
    return leaves.map((leaf) => {
      const tried = leaf.history().filter((node) => node.isTried);
      return { from: tried[0].parent?.address() ?? [], moves: tried.map(({ text }) => text) };
    });
  }

  /** This node and all that follow from it, each before its children. */
  #subtree() {
    /** @type {MoveNode[][]} */
    const [found, open] = [[], [this]];
    for (let node = open.pop(); node; node = open.pop()) {
      found.push(node);
      open.push(...node.children.toReversed());
    }
    return found;
  }

  markAsTried() {
    for (const node of this.#subtree()) node.isTried = true;
  }

  /** The move that goes on with this node's own line. A tried move does not go on with a record. */
  next() {
    const first = this.children.at(0);
    return first?.isTried === this.isTried ? first : undefined;
  }

  /** The moves that were tried after the last of a line of the record. */
  sequels() {
    return this.next() ? [] : this.children;
  }

  /** The comments on this move and the variations in its place, in the order of the record. */
  notes() {
    const others = this.alternatives();
    const commentsAt = (/** @type {number} */ place) =>
      this.comments.filter((_, at) => Math.min(this.#places[at] ?? 0, others.length) === place);
    const ahead = others.flatMap((other, at) => [...commentsAt(at), other]);
    return [...ahead, ...commentsAt(others.length)];
  }

  /** The variations that start in place of this move. */
  alternatives() {
    return this.parent?.next() === this ? this.parent.children.slice(1) : [];
  }

  /** The next of the moves that stand in each other's place, and after the last the first. */
  nextAlternative() {
    const all = this.parent?.children ?? [];
    return all[(all.indexOf(this) + 1) % all.length];
  }

  /** This node, and those after it in its line. */
  onward() {
    /** @type {MoveNode[]} */
    const nodes = [];
    for (let node = /** @type {MoveNode | undefined} */ (this); node; node = node.next())
      nodes.push(node);
    return nodes;
  }

  end() {
    return this.onward().at(-1) ?? this;
  }

  /** The moves that lead here, this one included. */
  history() {
    /** @type {MoveNode[]} */
    const nodes = [];
    for (let node = /** @type {MoveNode} */ (this); node.parent; node = node.parent)
      nodes.push(node);
    return nodes.reverse();
  }

  /** Which child to take at each ply, to get here from the root. */
  address() {
    return this.history().map((node) => node.parent?.children.indexOf(node) ?? 0);
  }

  /**
   * Follows an address as far as it leads.
   * @param {number[]} address
   */
  find(address) {
    /** @type {MoveNode} */
    let node = this;
    for (const index of address) {
      if (!node.children[index]) break;
      node = node.children[index];
    }
    return node;
  }

  isOnMainLine() {
    return !this.isTried && this.address().every((index) => index === 0);
  }

  /**
   * The node that these moves lead to, if the tree has them.
   * @param {string[]} moves
   */
  locate(moves) {
    /** @type {MoveNode[]} */
    let nodes = [this];
    for (const move of moves)
      nodes = nodes.flatMap(({ children }) => children.filter(({ text }) => text === move));
    return nodes.at(0);
  }

  /**
   * The same, with any move added that is new.
   * @param {string[]} moves
   * @param {boolean} isTried
   */
  extend(moves, isTried) {
    /** @type {MoveNode} */
    let node = this;
    for (const text of moves)
      node = node.locate([text]) ?? Object.assign(new MoveNode(node, { text }), { isTried });
    return node;
  }

  /** Makes the moves that lead here the main line. */
  promote() {
    for (const node of this.history()) {
      node.remove();
      node.parent?.children.unshift(node);
    }
  }

  /** Takes this move and all after it away, and gives the way to put them back. */
  remove() {
    if (this.parent) this.parent.children = this.parent.children.filter((child) => child !== this);
    return () => this.parent?.children.push(this);
  }
}
