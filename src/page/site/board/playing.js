// A board on which moves are entered, hop by hop, as the server allows.

import { Latest, ask } from '../api.js';
import { confirmed, report } from '../dialogs.js';
import { button, counted, fill, iconButton } from '../dom.js';
import { SIDES, opponent } from '../words.js';
import { Board } from './board.js';
import { same } from './grid.js';
import { highlight, landing, stopBadge, trail } from './marks.js';
import { Prompt } from './prompt.js';

/** @import {Entry, Frame, Game, Spot} from '../types.js' */
/** @import {Motion} from './pieces.js' */
/** @import {Message} from './prompt.js' */

/** @type {Entry} */
const NO_MOVES = { starts: [], hops: [], shortcuts: [], taken: [], stop: null, mustCapture: false };

export class PlayingBoard {
  prompt = new Prompt();
  board = new Board({
    click: (spot) => this.#inTurn(() => this.#click(spot)),
    canDrag: (spot) => same(spot, this.path.at(-1)) || this.#canPickUp(spot),
    lift: (spot) =>
      this.#inTurn(() => same(spot, this.path.at(-1)) || this.#follow([spot], 'dragged')),
    drop: (_, to) => this.#inTurn(async () => (await this.#advance(to, 'dragged')) || this.#draw()),
    preview: (spot) => (this.path.length === 0 && this.#shortcut(spot) ? 'man' : null),
  });
  /** @type {Spot[]} The piece in hand, and its landings so far. */
  path = [];
  #entry = NO_MOVES;
  /** @type {{game: Game, frame: Frame} | null} */
  #shown = null;
  /** @type {Message} */
  #message = { title: '' };
  /** How many hops of the move that is being played were already on the board. */
  #seenHops = 0;
  #question = new Latest();
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #owner;

  /** @param {{play(text: string): Promise<unknown>, pathChanged?(): void}} owner */
  constructor(owner) {
    this.#owner = owner;
  }

  /**
   * @param {Game} game
   * @param {Frame} frame
   * @param {{flipped: boolean, isOpen: boolean, step?: number}} how `step` is 1 if the frame is one
   *   move on from the last, and -1 if it is one back. An open board takes moves.
   */
  show(game, frame, { flipped, isOpen, step }) {
    const undone = step === -1 && this.#shown?.frame.last;
    /** @type {Motion | undefined} */
    let motion;
    if (undone) motion = { path: undone.path.toReversed(), taken: undone.taken.toReversed() };
    if (step === 1 && frame.last) motion = { ...frame.last, seen: this.#seenHops };
    this.#question.restart();
    this.#shown = { game, frame };
    this.#entry = isOpen ? frame.entry : NO_MOVES;
    [this.path, this.#seenHops] = [[], 0];
    this.board.lay(game.start.game, frame, flipped);
    this.#draw(motion);
  }

  /** Takes no more moves in this position. */
  close() {
    this.#question.restart();
    [this.path, this.#entry] = [[], NO_MOVES];
    this.#draw();
  }

  /**
   * What the prompt says while no piece is in hand.
   * @param {Message} message
   */
  say(message) {
    this.#message = message;
    this.#updatePrompt();
  }

  /**
   * Takes up a move that was partly entered.
   * @param {Spot[]} path
   */
  resume(path) {
    if (path.length > 0 && this.#canPickUp(path[0]))
      this.#inTurn(() => this.#follow(path, 'dragged'));
  }

  /** @returns {Record<string, () => unknown>} */
  keys() {
    if (this.path.length === 0) return {};
    return {
      Enter: () => this.#inTurn(() => this.#stop()),
      Backspace: () => this.#inTurn(() => this.#follow(this.path.slice(0, -1))),
      Escape: () => this.#inTurn(() => this.#follow([])),
    };
  }

  /**
   * Quick clicks wait for the answers to those before them.
   * @param {() => unknown} action
   */
  #inTurn(action) {
    this.#queue = this.#queue.then(action).catch((error) => {
      this.#draw();
      report(error);
    });
  }

  /** @param {Spot} spot */
  #canPickUp(spot) {
    return this.path.length < 2 && this.#entry.starts.some((start) => same(start, spot));
  }

  /** @param {Spot} spot */
  #shortcut(spot) {
    return this.#entry.shortcuts.find(({ to }) => same(to, spot));
  }

  /** @param {Spot} spot */
  async #click(spot) {
    if (await this.#advance(spot)) return;
    const isInHand = same(spot, this.path.at(-1));
    if (this.path.length > 1) {
      if (isInHand) await this.#stop();
    } else if (!isInHand && this.#canPickUp(spot)) {
      await this.#follow([spot]);
    } else if (this.path.length === 1) {
      await this.#follow([]);
    }
  }

  /**
   * Goes on to `spot`, and says whether that was possible.
   * @param {Spot} spot
   * @param {'dragged'} [how]
   */
  async #advance(spot, how) {
    const shortcut = this.#shortcut(spot);
    if (this.#entry.hops.some(({ to }) => same(to, spot))) {
      await this.#follow([...this.path, spot], how);
    } else if (!shortcut || (how && this.path.length === 0)) {
      return false;
    } else if (shortcut.text) {
      await this.#play(shortcut.text, how ? Infinity : this.path.length - 1);
    } else {
      this.#draw();
      this.prompt.say({
        title: 'Two captures end there',
        detail: 'Click the first landing of yours.',
        tone: 'warning',
      });
    }
    return true;
  }

  /**
   * Makes `path` the move so far.
   * @param {Spot[]} path
   * @param {'dragged'} [how]
   */
  async #follow(path, how) {
    if (!this.#shown || this.#entry === NO_MOVES) return;
    const [before, earlier] = [this.path, this.#entry];
    const entry = await ask('entry', { game: this.#shown.game, path }, this.#question.restart());
    if (entry.stop?.settled) return this.#play(entry.stop.text, (how ? path : before).length - 1);
    [this.path, this.#entry] = [path, entry];
    const hop = path.length > before.length ? path.slice(-2) : before.slice(-2).reverse();
    const isOneHop = !how && Math.abs(path.length - before.length) === 1 && hop.length === 2;
    const motion = { path: hop, taken: [entry.taken.slice(earlier.taken.length)] };
    // Drawing the pieces would snatch back one that has just been lifted.
    if (how && path.length === 1) this.#drawMarks();
    else this.#draw(isOneHop ? motion : undefined);
    this.#owner.pathChanged?.();
  }

  async #stop() {
    const [stop, shown] = [this.#entry.stop, this.#shown];
    if (!stop || !shown) return;
    const text = `If the ball stops on that goal line, ${SIDES.phutball[opponent(shown.frame.turn)]} wins.`;
    if (
      stop.goal === 'own-goal' &&
      !(await confirmed('Score an own goal?', text, ['Keep playing', 'Stop there']))
    )
      return;
    // A clock may have run out while the question was open.
    if (stop === this.#entry.stop) await this.#play(stop.text, this.path.length - 1);
  }

  /** @param {string} text @param {number} seenHops */
  async #play(text, seenHops) {
    this.#seenHops = Math.max(0, seenHops);
    await this.#owner.play(text);
  }

  /** @param {Motion} [motion] */
  #draw(motion) {
    const [from, at] = [this.path[0], this.path.at(-1)];
    const pieces = this.#shown?.frame.pieces.map((piece) => {
      if (at && same(piece.at, from)) return { ...piece, at };
      return { ...piece, faded: this.#entry.taken.some((spot) => same(spot, piece.at)) };
    });
    this.board.setPieces(pieces ?? [], motion);
    this.#drawMarks();
  }

  #drawMarks() {
    const { grid, under, over } = this.board;
    const { starts, hops, shortcuts, stop } = this.#entry;
    const inHand = this.path.at(-1);
    if (inHand) {
      fill(under, highlight(grid, inHand, 'chosen'), trail(grid, this.path, 'chosen'));
      fill(
        over,
        ...shortcuts.map(({ to }) => landing(grid, to, 'far')),
        ...hops.map(({ to, goal }) => landing(grid, to, goal ?? '')),
        stop && stopBadge(grid, inHand, stop.goal ?? ''),
      );
    } else {
      const last = this.#shown?.frame.last;
      const marked = grid.game === 'phutball' ? last?.path.slice(-1) : last?.path;
      const isHinted = grid.game === 'phutball' || this.#entry.mustCapture;
      fill(
        under,
        ...(marked ?? []).map((spot) => highlight(grid, spot, 'last')),
        last?.taken[0]?.length ? trail(grid, last.path, 'last') : null,
        ...(isHinted ? starts : []).map((spot) => highlight(grid, spot, 'ready')),
      );
      fill(over);
    }
    this.board.element.classList.toggle('entering', this.path.length > 0);
    this.#updatePrompt();
  }

  #updatePrompt() {
    const { stop, hops, taken } = this.#entry;
    const isPhutball = this.board.grid.game === 'phutball';
    if (this.path.length < (isPhutball ? 1 : 2)) return this.prompt.say(this.#message);
    const keys = this.keys();
    const isOwnGoal = stop?.goal === 'own-goal';
    const actions = [
      this.path.length > 1 && iconButton('Take back a hop', 'undo', keys.Backspace),
      iconButton('Cancel the move', 'close', keys.Escape),
      stop && button('Stop here', 'check', keys.Enter, isOwnGoal ? 'danger' : 'primary'),
    ];
    let title = isPhutball ? 'Jump the ball' : 'The capture goes on';
    let detail = 'Click a marked landing.';
    if (stop) {
      title = isOwnGoal
        ? 'Stopping is an own goal'
        : `${counted(taken.length, 'man', 'men')} jumped`;
      detail = hops.length > 0 ? 'Jump on, or stop.' : 'There is no further jump.';
    }
    this.prompt.say({ title, detail, actions, tone: isOwnGoal ? 'warning' : '' });
  }
}
