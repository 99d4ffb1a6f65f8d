// Sets up a position, piece by piece.

import { Latest, ask } from '../api.js';
import { Board } from '../board/board.js';
import { same } from '../board/grid.js';
import { Prompt } from '../board/prompt.js';
import { report } from '../dialogs.js';
import { button, html, icon, sprite } from '../dom.js';
import { codeArea, faultLine, field, segments, sizeFields } from '../forms.js';
import { SIDES, sideBadge } from '../words.js';
import { layout, panel } from '../views/layout.js';

/** @import {Child} from '../dom.js' */
/** @import {Picture, Side, Spot, Start} from '../types.js' */

/** @type {Record<string, [kind: string, name: string][]>} */
const TOOLS = {
  phutball: [
    ['man', 'Man'],
    ['ball', 'Ball'],
  ],
  checkers: [
    ['black-man', 'Black man'],
    ['black-king', 'Black king'],
    ['white-man', 'White man'],
    ['white-king', 'White king'],
  ],
};

export class Editor {
  #board = new Board({
    click: (spot) => this.#put(this.#pieceOn(spot)?.kind === this.#tool ? '' : this.#tool, spot),
    canDrag: (spot) => !!this.#pieceOn(spot),
    drop: (from, to) => this.#drag(from, to),
    preview: (spot) => (this.#board.grid.holds(spot) && this.#tool) || null,
  });
  #text = codeArea('Position', 3);
  #fault = faultLine();
  #done = button(
    'Use this position',
    'check',
    () => this.#composed && this.#owner.finish(this.#composed),
    'primary',
  );
  #question = new Latest();
  /** @type {Start | null} */
  #composed = null;
  /** The kind of piece that a click puts down, or nothing to take one away. */
  #tool;
  #start;
  #draft;
  #flipped;
  #owner;

  /**
   * @param {Start} start
   * @param {Picture} draft Changed in place.
   * @param {boolean} flipped
   * @param {{changed(): void, finish(start: Start | null): void}} owner
   */
  constructor(start, draft, flipped, owner) {
    const { game } = start;
    this.#start = start;
    this.#draft = draft;
    this.#flipped = flipped;
    this.#owner = owner;
    this.#tool = TOOLS[game][0][0];
    this.#text.readOnly = true;
    /** @type {[string, ...Child[]][]} */
    const tools = TOOLS[game].map(([kind, name]) => [
      kind,
      sprite(kind),
      html('span', 'unseen', name),
    ]);
    tools.push(['', icon('trash'), html('span', 'unseen', 'Erase')]);
    /** @type {[Side, ...Child[]][]} */
    const sides = [
      [0, sideBadge(game, 0), SIDES[game][0]],
      [1, sideBadge(game, 1), SIDES[game][1]],
    ];
    const prompt = new Prompt();
    prompt.say({
      title: 'Set up a position',
      detail: 'Click to add or remove a piece, or drag one.',
      badge: icon('edit'),
    });
    const palette = segments('Piece', tools, this.#tool, (tool) => (this.#tool = tool));
    const clear = () =>
      this.#change({ pieces: draft.pieces.filter(({ kind }) => kind === 'ball') });
    const resets = [
      button('Clear', 'trash', clear),
      button('Usual start', 'restart', () => this.#reset()),
    ];
    const cancel = button('Cancel', null, () => owner.finish(null));
    this.element = layout('editor', {
      stage: [html('div', 'table', this.#board.element), prompt.element],
      panel: panel(
        html('h1', {}, 'Position editor'),
        html('div', 'palette', palette),
        segments('To move', sides, draft.turn, (turn) => this.#change({ turn })),
        game === 'phutball' && sizeFields(draft, () => this.#change({})),
        html('div', 'pair', ...resets),
        field('Position', this.#text),
        this.#fault,
        html('div', 'pair', cancel, this.#done),
      ),
    });
    this.#change({});
  }

  /** @param {Spot} spot */
  #pieceOn(spot) {
    return this.#draft.pieces.find(({ at }) => same(at, spot));
  }

  /** @param {string} kind @param {Spot} spot */
  #put(kind, spot) {
    const others = this.#draft.pieces.filter(
      (piece) => !same(piece.at, spot) && !(kind === 'ball' && piece.kind === kind),
    );
    this.#change({
      pieces: kind && this.#board.grid.holds(spot) ? [...others, { kind, at: spot }] : others,
    });
  }

  /**
   * A piece that is dragged off the board is gone, and one dropped on a light square goes back.
   * @param {Spot} from
   * @param {Spot} to
   */
  #drag(from, to) {
    const [piece, { grid }] = [this.#pieceOn(from), this.#board];
    if (grid.covers(to) && !grid.holds(to)) return this.#change({});
    this.#draft.pieces = this.#draft.pieces.filter((other) => other !== piece);
    this.#put(piece?.kind ?? '', to);
  }

  async #reset() {
    const start = {
      ...this.#start,
      size: `${this.#draft.rows}x${this.#draft.columns}`,
      position: null,
    };
    this.#change({ pieces: (await ask('position', { start, moves: [] })).pieces });
  }

  /** @param {Partial<Picture>} changes */
  async #change(changes) {
    const draft = Object.assign(this.#draft, changes);
    this.#board.lay(this.#start.game, draft, this.#flipped);
    // What a smaller board cuts off is only hidden, since a size is typed one digit at a time.
    this.#board.setPieces(draft.pieces.filter(({ at }) => this.#board.grid.holds(at)));
    this.#owner.changed();
    this.#done.disabled = true;
    const signal = this.#question.restart();
    try {
      this.#composed = await ask('compose', { start: this.#start, picture: draft }, signal);
      this.#text.value = (
        await ask('position', { start: this.#composed, moves: [] }, signal)
      ).position;
      this.#fault.textContent = '';
      this.#done.disabled = false;
    } catch (error) {
      if (!signal.aborted) this.#text.value = '';
      report(error, this.#fault);
    }
  }
}
