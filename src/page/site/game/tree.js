// The moves of a game, with their variations and comments.

/** @import {Line, Ply} from '../types.js' */

export class MoveNode {
  /** @type {MoveNode[]} The first goes on with this node's own line. */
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
   * @returns {Line}
   */
  toLine() {
    const [first] = this.children;
    const { comments, plies } = first ? first.#lineFromHere() : { comments: [], plies: [] };
    return { comments: [...this.comments, ...comments], plies };
  }

  /** @returns {Line} */
  #lineFromHere() {
    const plies = this.onward().map((node) => ({
      text: node.text,
      mark: node.mark,
      notes: [
        ...node.glyphs,
        ...node.notes().map((note) => (typeof note === 'string' ? note : note.#lineFromHere())),
        ...(node.children[0]?.preface ?? []),
      ],
    }));
    return { comments: this.preface, plies };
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
    return this.parent?.children[0] === this ? this.parent.children.slice(1) : [];
  }

  /** This node, and those after it in its line. */
  onward() {
    /** @type {MoveNode[]} */
    const nodes = [];
    for (let node = /** @type {MoveNode} */ (this); node; node = node.children[0]) nodes.push(node);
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
    return this.address().every((index) => index === 0);
  }

  /**
   * The child with this move, which is added if it is new.
   * @param {string} text
   */
  child(text) {
    return this.children.find((child) => child.text === text) ?? new MoveNode(this, { text });
  }

  /** Makes the moves that lead here the main line. */
  promote() {
    for (const node of this.history()) {
      node.remove();
      node.parent?.children.unshift(node);
    }
  }

  remove() {
    if (this.parent) this.parent.children = this.parent.children.filter((child) => child !== this);
  }
}
