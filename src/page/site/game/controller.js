// Runs one game: steps through its moves, takes new ones, and has the engine and the clocks go.

import { Latest, Refusal, ask, pause, randomSeed, wasAbandoned } from '../api.js';
import { PlayingBoard } from '../board/playing.js';
import { report, toast } from '../dialogs.js';
import { keep, recall } from '../storage.js';
import { opponent } from '../words.js';
import { LOW_TIME_MS, Players } from './players.js';
import { Session, firstGame } from './session.js';

/** @import {Ending, Frame, GameName, Side} from '../types.js' */
/** @import {Saved} from './session.js' */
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
      levelChosen: (side, level) =>
        this.change(({ match }) => {
          match.levels[side] = level;
          match.isPaused = false;
        }),
      timeRanOut: (side) => this.forfeit(side, 'on time'),
    });
    try {
      this.session = new Session(recall(name, firstGame(name)));
    } catch {
      this.session = new Session(firstGame(name));
    }
    addEventListener('pagehide', () => this.#isActive && this.keep());
  }

  keep() {
    this.players.charge();
    if (this.shown) this.session.match.path = this.playing.path;
    keep(this.#name, this.session.save());
  }

  async activate() {
    const { session } = this;
    const { path } = session.match;
    this.#isActive = true;
    try {
      await this.go(session.node);
      this.playing.resume(path);
    } catch (error) {
      // What was kept is not a legal game, which would otherwise block this view for good.
      if (error instanceof Refusal && !this.shown) await this.replace(firstGame(this.#name));
      throw error;
    }
  }

  deactivate() {
    this.#isActive = false;
    this.#loading.restart();
    this.#thinking.restart();
    this.players.stopClock();
    this.keep();
  }

  /** @param {Saved} saved */
  async replace(saved) {
    this.#thinking.restart();
    this.players.stopClock();
    [this.session, this.shown] = [new Session(saved), null];
    this.keep();
    if (this.#isActive) await this.go(this.session.node);
  }

  /** @param {MoveNode | null | undefined} node */
  async go(node) {
    if (!node) return;
    const { session } = this;
    this.#thinking.restart();
    // Set at once, so that a key that is held down keeps stepping.
    session.node = node;
    try {
      const frame = await ask('position', session.game(), this.#loading.restart());
      this.#show(frame, node.children.length === 0);
    } catch (error) {
      if (!wasAbandoned(error) && this.shown) this.#show(this.shown.frame, false, this.shown.node);
      throw error;
    }
  }

  /** @param {string} text */
  async play(text) {
    const {
      session,
      session: { match, node },
    } = this;
    const { start, moves } = session.game();
    if (this.ending()) throw new Refusal('the game is over');
    const frame = await ask(
      'position',
      { start, moves: [...moves, text] },
      this.#loading.restart(),
    );
    if (this.players.stopClock() && match.clock)
      match.clock.left[opponent(frame.turn)] += match.clock.increment;
    const next = node.child(frame.last?.text ?? text);
    if (!match.isStudy) next.promote();
    match.isStudy ||= frame.ending !== null;
    this.#show(frame, true, next);
  }

  /**
   * Changes something other than the position.
   * @param {(session: Session) => unknown} edit
   */
  change(edit) {
    const { path } = this.playing;
    edit(this.session);
    if (this.shown) this.#show(this.shown.frame, this.#isLive, this.shown.node);
    this.playing.resume(path);
  }

  /**
   * Steps to the nearest turn of a person, back or on.
   * @param {-1 | 1} direction
   */
  async stepToOwnTurn(direction) {
    if (!this.shown) return;
    const next = (/** @type {MoveNode} */ node) => (direction < 0 ? node.parent : node.children[0]);
    const { levels } = this.session.match;
    const node = next(this.session.node);
    const turn = node ? (this.shown.frame.turn + this.shown.node.ply + node.ply) % 2 : 0;
    const isEnginesTurn = levels[turn] > 0 && levels.includes(0);
    await this.go((node && isEnginesTurn && next(node)) || node);
  }

  /** @param {Side} loser @param {string} reason */
  forfeit(loser, reason) {
    this.#loading.restart();
    this.change(({ match, node }) => {
      node.promote();
      [match.forfeit, match.isStudy] = [{ winner: opponent(loser), reason }, true];
    });
  }

  /** @returns {Ending | null} */
  ending() {
    return this.shown?.frame.ending ?? this.session.forfeitHere();
  }

  /** Whether play is going on at the position that is shown. */
  isRunning() {
    return this.#isActive && this.#isLive && !this.session.match.isPaused && !this.ending();
  }

  isOnTheClock() {
    const { match, node } = this.session;
    return match.clock !== null && !match.isStudy && node.ply > 0;
  }

  #isEngineThinking() {
    return this.isRunning() && !!this.shown && this.session.match.levels[this.shown.frame.turn] > 0;
  }

  resume() {
    this.#isLive = true;
    this.change(({ match }) => (match.isPaused = false));
  }

  /** @param {Frame} frame @param {boolean} isLive */
  #show(frame, isLive, node = this.session.node) {
    const {
      session,
      session: { match },
    } = this;
    const before = this.shown?.node;
    const step = node.parent === before ? 1 : before?.parent === node ? -1 : 0;
    [session.node, session.start, this.shown, this.#isLive] = [
      node,
      frame.start,
      { node, frame },
      isLive,
    ];
    const signal = this.#thinking.restart();
    const isOnTheClock = this.isOnTheClock();
    const isOpen = !this.ending() && !this.#isEngineThinking() && !(isOnTheClock && match.isPaused);
    this.playing.show(session.game(), frame, { flipped: match.flipped, isOpen, step });
    this.players.stopClock();
    if (match.clock && isOnTheClock && this.isRunning())
      this.players.startClock(match.clock, frame.turn);
    this.players.show(session, this.ending() ? null : frame.turn);
    this.keep();
    if (this.#isActive) this.#render(frame);
    if (this.#isEngineThinking()) this.#think(frame.turn, signal);
  }

  /** @param {Side} side @param {AbortSignal} signal */
  async #think(side, signal) {
    const { levels, clock, isStudy } = this.session.match;
    const time = clock && !isStudy ? [Math.floor(clock.left[side]), clock.increment] : null;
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
      await this.play(move.text);
    } catch (error) {
      if (!wasAbandoned(error)) this.change(({ match }) => (match.isPaused = true));
      report(error);
    }
  }
}
