// The two players' names, who moves for them, and their clocks.

import { html } from '../dom.js';
import { menu } from '../forms.js';
import { LEVELS, SIDES, sideBadge } from '../words.js';

/** @import {GameName, Side} from '../types.js' */
/** @import {Clock, Session} from './session.js' */

const TICK_MS = 100;
export const LOW_TIME_MS = 10_000;

/** @param {number} ms */
function clockText(ms) {
  const seconds = Math.floor(ms / 1000);
  const tenths = ms < LOW_TIME_MS ? `.${Math.floor(ms / 100) % 10}` : '';
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}${tenths}`;
}

export class Players {
  /** @type {{clock: Clock, side: Side, since: number, timer: number} | null} */
  #running = null;
  #seats;
  #owner;

  /**
   * @param {GameName} game
   * @param {{levelChosen(side: Side, level: number): void, timeRanOut(side: Side): void}} owner
   */
  constructor(game, owner) {
    /** @type {[number, string][]} */
    const choices = [[0, 'Person']];
    LEVELS.forEach((name, index) => choices.push([index + 1, `saltus ${index + 1} · ${name}`]));
    this.#owner = owner;
    this.#seats = /** @type {Side[]} */ ([0, 1]).map((side) => {
      const [name, face] = [html('strong'), html('span', { class: 'clock', role: 'timer' })];
      const chooser = menu(`Who plays ${SIDES[game][side]}`, choices, 0, (level) =>
        owner.levelChosen(side, level),
      );
      return {
        side,
        name,
        face,
        chooser,
        bar: html('div', 'player', sideBadge(game, side), name, chooser, face),
      };
    });
    this.bars = this.#seats.map(({ bar }) => bar);
  }

  /** @param {Session} session @param {Side | null} turn */
  show(session, turn) {
    const { levels, flipped, clock } = session.match;
    for (const { side, name, face, chooser, bar } of this.#seats) {
      const own = levels[side] === 0 && session.playerName(side);
      name.textContent = name.title = own || SIDES[session.start.game][side];
      chooser.selectedIndex = levels[side];
      face.hidden = !clock;
      bar.className = `player ${(side === 1) === flipped ? 'near' : 'far'}`;
      bar.classList.toggle('to-move', side === turn);
    }
    if (clock) this.#showTimes(clock);
  }

  /** @param {Clock} clock @param {Side} side */
  startClock(clock, side) {
    this.stopClock();
    const timer = setInterval(() => {
      this.charge();
      if (clock.left[side] > 0) return;
      this.stopClock();
      this.#owner.timeRanOut(side);
    }, TICK_MS);
    this.#running = { clock, side, since: performance.now(), timer };
  }

  /** Says whether one was running. */
  stopClock() {
    const running = this.#running;
    this.charge();
    clearInterval(running?.timer);
    this.#running = null;
    return running !== null;
  }

  /** Brings the running clock up to date. */
  charge() {
    const [running, now] = [this.#running, performance.now()];
    if (!running) return;
    const { clock, side, since } = running;
    clock.left[side] = Math.max(0, clock.left[side] - (now - since));
    running.since = now;
    this.#showTimes(clock);
  }

  /** @param {Clock} clock */
  #showTimes({ left }) {
    this.#seats.forEach(({ face, side }) => {
      face.textContent = clockText(left[side]);
      face.classList.toggle('running', this.#running?.side === side);
      face.classList.toggle('low', left[side] < LOW_TIME_MS);
    });
  }
}
