// The review of a game: its graph, its mistakes, and the way back to try each again.

import { Latest, ask, explain, wasAbandoned } from '../api.js';
import { toast } from '../dialogs.js';
import { button, clickable, html } from '../dom.js';
import { refill } from '../presses.js';
import { FULL_LEVEL, SIDES, moveNumber, sideBadge } from '../words.js';
import { graph } from './graph.js';

/** @import {Arrow} from '../board/marks.js' */
/** @import {Message} from '../board/prompt.js' */
/** @import {Controller} from '../game/controller.js' */
/** @import {MoveNode} from '../game/tree.js' */
/** @import {Mistake} from '../types.js' */

export class ReviewPanel {
  element = html('section', { class: 'review', 'aria-label': 'Review' });
  /** @type {Map<MoveNode, Mistake>} */
  mistakes = new Map();
  /** @type {MoveNode[]} The game that was reviewed, by ply. */
  #nodes = [];
  /** @type {MoveNode | null} The mistake that the user is trying to mend. */
  #retried = null;
  #isWorking = false;
  #work = new Latest();
  #game;

  /** @param {Controller} game */
  constructor(game) {
    this.#game = game;
  }

  /** Reviews the game, unless that has been done, and goes to the move where it turned. */
  async start() {
    const { session } = this.#game;
    const [moves, from] = [session.mainLine(), session.node];
    if (moves.length === 0) return toast('There are no moves to review yet.');
    if (this.#isWorking) return;
    if (String(session.review?.moves) !== String(moves)) await this.#ask(moves);
    const turningPly = session.review?.turningPly;
    if (turningPly && session.node === from) await this.#game.go(this.#nodes[turningPly], false);
  }

  stop() {
    this.#work.restart();
    this.#isWorking = false;
  }

  /** @param {string[]} moves */
  async #ask(moves) {
    const bar = html('progress', { max: moves.length, value: 0, 'aria-label': 'Moves reviewed' });
    const cancel = () => {
      this.stop();
      this.show();
    };
    this.#isWorking = true;
    refill(
      this.element,
      html('div', 'working', 'Reviewing', bar, button('Cancel', null, cancel, 'quiet')),
    );
    try {
      const { file } = this.#game.session.work();
      const review = await ask(
        'review',
        file,
        this.#work.restart(),
        ({ done }) => (bar.value = done ?? 0),
      );
      this.#game.session.review = { ...review, moves };
    } catch (error) {
      if (!wasAbandoned(error)) cancel();
      throw error;
    }
    this.#isWorking = false;
    this.#game.change(() => {});
    this.show();
  }

  /** Catches up with the game. */
  show() {
    const { review, root, node, start } = this.#game.session;
    const end = review && root.locate(review.moves);
    this.#nodes = end ? [root, ...end.history()] : [];
    this.mistakes = new Map();
    for (const [ply, each] of this.#nodes.entries()) {
      const mistake = review?.points[ply].mistake;
      if (mistake) this.mistakes.set(each, mistake);
    }
    this.#judgeRetry(node);
    if (this.#isWorking) return;
    if (!review || !end) return refill(this.element);
    const go = (/** @type {MoveNode} */ to) => this.#game.go(to, false);
    const chips = [...this.mistakes].map(([each, { mark, severity }]) =>
      clickable(
        {
          class: `chip ${severity}`,
          title: explain(severity),
          'aria-current': each === node && 'step',
        },
        () => go(each),
        `${this.#numbered(each)}${mark}`,
      ),
    );
    refill(
      this.element,
      html('p', 'summary', explain(review.summary)),
      graph(start.game, review, this.#nodes.indexOf(node), (ply) => go(this.#nodes[ply])),
      review.doubt && html('p', 'note', `In some positions, ${review.doubt}.`),
      chips.length > 0 && html('div', 'chips', ...chips),
    );
  }

  /** The move that should have been played, if a mistake is on the board. @returns {Arrow[]} */
  arrows() {
    const shape = this.mistakes.get(this.#game.session.node)?.shape;
    return shape ? [{ path: shape.path, style: 'better' }] : [];
  }

  /** What the prompt should say, if the review has something. @returns {Message | null} */
  message() {
    const { node, start, review } = this.#game.session;
    const turn = this.#game.turnAt(node);
    if (node === this.#retried?.parent) {
      const title = `Find a better move for ${SIDES[start.game][turn]}`;
      return {
        title,
        detail: `The game had ${this.#retried.text}.`,
        badge: sideBadge(start.game, turn),
      };
    }
    const mistake = this.mistakes.get(node);
    if (!mistake) return null;
    const { mark, severity, better, worth } = mistake;
    const verdict =
      node.ply === review?.turningPly
        ? 'turned the game'
        : `is ${severity === 'inaccuracy' ? 'an' : 'a'} ${severity}`;
    const showBetter = () => this.#game.go(this.#addLine(node, better), false);
    return {
      title: `${this.#numbered(node)}${mark} ${verdict}`,
      detail: `Better was ${better[0]} (${worth}).`,
      tone: 'warning',
      actions: [
        button('Show', null, showBetter),
        button('Try again', null, () => this.#retry(node), 'primary'),
      ],
    };
  }

  /** Puts a line beside a mistake, and gives its first move. @param {MoveNode} node @param {string[]} moves */
  #addLine({ parent }, moves) {
    parent?.extend(moves, this.#game.session.isRecord);
    return parent?.locate(moves.slice(0, 1));
  }

  /** Hands the user the side that went wrong, against the engine. @param {MoveNode} node */
  #retry(node) {
    const { match, isRecord } = this.#game.session;
    const other = this.#game.turnAt(node);
    if (isRecord) match.levels[other] ||= FULL_LEVEL;
    [match.levels[1 - other], match.isPaused, this.#retried] = [0, false, node];
    return this.#game.go(node.parent, false);
  }

  /** @param {MoveNode} node */
  #judgeRetry(node) {
    const retried = this.#retried;
    if (!retried || node === retried.parent) return;
    this.#retried = null;
    if (node.parent === retried.parent && node.text === this.mistakes.get(retried)?.better[0])
      toast(`Yes: ${node.text} is the move.`);
  }

  /** @param {MoveNode} node */
  #numbered(node) {
    const firstMover = this.#game.turnAt(this.#game.session.root);
    return `${moveNumber(node.ply - 1 + firstMover)} ${node.text}`;
  }
}
