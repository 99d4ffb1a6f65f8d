// Runs one game: steps through its moves, takes new ones, and has the engine and the clocks go.

import { Latest, Refusal, ask, pause, randomSeed, wasAbandoned } from '../api.js';
import { PlayingBoard } from '../board/playing.js';
import { report, toast } from '../dialogs.js';
import { SIDES, opponent } from '../words.js';
import { Keeper } from './keeper.js';
import { LOW_TIME_MS, Players } from './players.js';
import { firstGame } from './session.js';

/** @import {Frame, GameName, Side} from '../types.js' */
/** @import {Saved, Session} from './session.js' */
/** @import {MoveNode} from './tree.js' */

/** An instant reply would hide the move before it. */
const LEAST_THOUGHT_MS = 500;

export class Controller {
  playing = new PlayingBoard({ play: (text) => this.play(text), pathChanged: () => this.keep() });
  /** @type {{node: MoveNode, frame: Frame} | null} What is on the board. */
  shown = null;
  /** Whether the view is on the page. Nothing runs while it is not. */
  #isActive = false;
  /** Whether the game is being played here, rather than looked back at. */
  #isLive = false;
  #loading = new Latest();
  #thinking = new Latest();
  #name;
  #render;

  /** @param {GameName} name @param {(frame: Frame) => void} render */
  constructor(name, render) {
    this.#name = name;
    this.#render = render;
    this.players = new Players(name, {
      levelChosen: (side, level) => this.#seat(side, level),
      timeRanOut: (side) => this.forfeit(side, 'on time'),
    });
    this.keeper = new Keeper(name, () => {
      this.#halt();
      toast('Your game has gone on in another tab. Moves here will make a second game of it.', {
        isLasting: true,
      });
    });
    this.session = this.keeper.recall();
    addEventListener('pagehide', () => this.#isActive && this.keep());
  }

  keep() {
    this.players.charge();
    if (this.shown) this.session.match.path = this.playing.path;
    this.keeper.keep(this.session);
  }

  async activate() {
    const { path } = this.session.match;
    this.#isActive = true;
    try {
      await this.go(this.session.node);
      this.playing.resume(path);
    } catch (error) {
      // What was kept is not a legal game, which would otherwise block this view for good.
      if (error instanceof Refusal && !this.shown) await this.replace(firstGame(this.#name));
      throw error;
    }
  }

  deactivate() {
    this.#isActive = false;
    this.#stop();
  }

  /** @param {Saved} saved @param {string | null} key Its key, if it is in the library. */
  async replace(saved, key = null) {
    this.#stop();
    this.playing.close();
    [this.session, this.shown] = [this.keeper.take(saved, key), null];
    if (this.#isActive) await this.go(this.session.node);
  }

  #stop() {
    this.#loading.restart();
    this.#thinking.restart();
    this.players.stopClock();
    this.keep();
  }

  /** @param {MoveNode | null | undefined} node @param {boolean} [isLive] Whether play goes on there. */
  async go(node, isLive) {
    if (!node) return;
    const { session } = this;
    this.#thinking.restart();
    // Set at once, so that a key that is held down keeps stepping.
    session.node = node;
    try {
      const frame = await ask('position', session.game(), this.#loading.restart());
      this.#show(frame, isLive ?? (node.children.length === 0 && !session.endsAt(node)));
    } catch (error) {
      if (!wasAbandoned(error) && this.shown) this.#show(this.shown.frame, false, this.shown.node);
      throw error;
    }
  }

  /**
   * Plays a person's move, however it was given.
   * @param {string} text
   */
  async play(text) {
    const objection = this.#objection();
    if (objection) throw new Refusal(objection);
    await this.#move(text);
  }

  /** Why a person cannot move now, if there is a reason. */
  #objection() {
    const { match, node, isRecord } = this.session;
    if (this.shown?.node !== node) return 'the board is not ready yet';
    const { turn, ending } = this.shown.frame;
    if (ending) return 'the game is over';
    if (match.levels[turn] > 0 && (!isRecord || this.isRunning()))
      return `the engine plays ${SIDES[this.#name][turn]}`;
    return match.isPaused && this.isOnTheClock() ? 'the game is paused' : null;
  }

  /** @param {string} text */
  async #move(text) {
    const { start, moves } = this.session.game();
    const question = { start, moves: [...moves, text] };
    const frame = await ask('position', question, this.#loading.restart());
    // A problem has no moves to try others beside, so playing it out is a game of its own.
    if (this.session.isRecord && !this.session.root.next())
      this.session = this.keeper.take(this.session.fork(), null);
    const [{ session }, mover] = [this, opponent(frame.turn)];
    const { clock } = session.match;
    if (this.players.stopClock() && clock) clock.left[mover] += clock.increment;
    const node = session.addMove(frame.last?.text ?? text, mover);
    this.#show(frame, !session.endsAt(node), node);
  }

  /**
   * Changes something other than the position.
   * @param {(session: Session) => unknown} edit
   */
  change(edit) {
    const { path } = this.playing;
    edit(this.session);
    // A position that is on its way will show the change.
    if (this.shown?.node !== this.session.node) return this.keep();
    this.#show(this.shown.frame, this.#isLive);
    this.playing.resume(path);
  }

  /** @param {Side} side @param {number} level */
  #seat(side, level) {
    this.#isLive ||= this.session.isRecord && level > 0 && side === this.shown?.frame.turn;
    this.change(({ match }) => {
      match.levels[side] = level;
      match.isPaused = false;
    });
  }

  /** Who is to move at a node. @param {MoveNode} node @returns {Side} */
  turnAt(node) {
    const { shown } = this;
    return shown && (shown.frame.turn + shown.node.ply + node.ply) % 2 === 1 ? 1 : 0;
  }

  /**
   * Steps to the nearest turn of a person, back or on.
   * @param {-1 | 1} direction
   */
  async stepToOwnTurn(direction) {
    const next = (/** @type {MoveNode} */ node) => (direction < 0 ? node.parent : node.children[0]);
    const { levels } = this.session.match;
    const node = next(this.session.node);
    const isEnginesTurn = node && levels[this.turnAt(node)] > 0 && levels.includes(0);
    await this.go((isEnginesTurn && next(node)) || node);
  }

  /** @param {Side} loser @param {string} reason */
  forfeit(loser, reason) {
    if (!this.shown || this.session.isRecord) return;
    this.#loading.restart();
    this.session.node = this.shown.node;
    this.session.finish({ winner: opponent(loser), reason }, true);
    this.#halt();
  }

  /** Whether play is going on at the position that is shown. */
  isRunning() {
    return (
      this.#isActive && this.#isLive && !this.session.match.isPaused && !this.shown?.frame.ending
    );
  }

  isOnTheClock() {
    const { match, node, isRecord } = this.session;
    return match.clock !== null && !isRecord && node.ply > 0;
  }

  resume() {
    this.#isLive = true;
    this.change(({ match }) => (match.isPaused = false));
  }

  /** Stops the engine and the clocks, until the user moves or asks for them. */
  #halt() {
    this.#isLive = false;
    this.change(() => {});
  }

  /** @param {Frame} frame @param {boolean} isLive */
  #show(frame, isLive, node = this.session.node) {
    const { session } = this;
    const { levels, flipped, clock } = session.match;
    const before = this.shown?.node;
    const step = node.parent === before ? 1 : before?.parent === node ? -1 : 0;
    [session.node, session.start] = [node, frame.start];
    [this.shown, this.#isLive] = [{ node, frame }, isLive];
    if (frame.ending && node === session.root.end() && !session.result())
      session.finish(frame.ending, false);
    const signal = this.#thinking.restart();
    this.playing.show(session.game(), frame, { flipped, isOpen: !this.#objection(), step });
    this.players.stopClock();
    if (clock && this.isOnTheClock() && this.isRunning())
      this.players.startClock(clock, frame.turn);
    this.players.show(session, frame.ending || session.endsAt(node) ? null : frame.turn);
    this.keep();
    if (this.#isActive) this.#render(frame);
    if (this.isRunning() && levels[frame.turn] > 0) this.#think(frame.turn, signal);
  }

  /** @param {Side} side @param {AbortSignal} signal */
  async #think(side, signal) {
    const { match, isRecord } = this.session;
    const { levels, clock } = match;
    const time = clock && !isRecord ? [Math.floor(clock.left[side]), clock.increment] : null;
    const question = {
      game: this.session.game(),
      level: levels[side],
      seed: randomSeed(),
      clock: time,
    };
    try {
      const delay = time && time[0] < LOW_TIME_MS ? 0 : LEAST_THOUGHT_MS;
      const [move] = await Promise.all([ask('move', question, signal), pause(delay, signal)]);
      if (move.doubt) toast(`Note: ${move.doubt}.`);
      await this.#move(move.text);
    } catch (error) {
      if (!wasAbandoned(error)) this.#halt();
      report(error);
    }
  }
}
