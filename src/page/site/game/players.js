// The two players' names, who moves for them, and their clocks.

import { showDialog } from '../dialogs.js';
import { fill, html } from '../dom.js';
import { form, levelField, menu, submitButton } from '../forms.js';
import { FULL_LEVEL, SIDES, isKnown, levelName, sideBadge } from '../words.js';

/** @import {GameName, Side} from '../types.js' */
/** @import {Clock, Session} from './session.js' */

const TICK_MS = 100;
export const LOW_TIME_MS = 10_000;
const ANOTHER_LEVEL = -1;

/** @param {number} ms */
function clockText(ms) {
  const seconds = Math.floor(ms / 1000);
  const tenths = ms < LOW_TIME_MS ? `.${Math.floor(ms / 100) % 10}` : '';
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}${tenths}`;
}

/** @param {number} level @param {(level: number) => unknown} chosen */
function askForLevel(level, chosen) {
  const submit = () => {
    dialog.close();
    chosen(level);
  };
  const slider = levelField(level, (value) => (level = value));
  const dialog = showDialog(
    'The engine’s level',
    form(submit, slider, submitButton('Use this level')),
  );
}

/** @param {string} side @param {number} level @param {(level: number) => unknown} chosen */
function levelMenu(side, level, chosen) {
  const whole = Array.from({ length: FULL_LEVEL + 1 }, (_, each) => each);
  const levels = [...new Set([...whole, level])].sort((a, b) => a - b);
  /** @type {[number, string][]} */
  const choices = levels.map((each) => [each, each > 0 ? `saltus ${levelName(each)}` : 'Person']);
  choices.push([ANOTHER_LEVEL, 'In between…']);
  const select = menu(`Who plays ${side}`, choices, level, (value) => {
    if (value !== ANOTHER_LEVEL) return chosen(value);
    select.selectedIndex = levels.indexOf(level);
    askForLevel(level || 1, chosen);
  });
  return select;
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
    this.#owner = owner;
    this.#seats = /** @type {Side[]} */ ([0, 1]).map((side) => {
      const [name, face] = [html('strong'), html('span', { class: 'clock', role: 'timer' })];
      const chooser = html('span');
      const bar = html('div', 'player', sideBadge(game, side), name, chooser, face);
      return { side, name, face, chooser, bar, level: NaN };
    });
    this.bars = this.#seats.map(({ bar }) => bar);
  }

  /** @param {Session} session @param {Side | null} turn */
  show(session, turn) {
    const { levels, flipped, clock } = session.match;
    for (const seat of this.#seats) {
      const { side, name, face, chooser, bar } = seat;
      const colour = SIDES[session.start.game][side];
      const own = (session.isRecord && session.tags.get(colour)) || '';
      name.textContent = name.title = isKnown(own) ? own : colour;
      if (seat.level !== levels[side]) {
        const hadFocus = chooser.contains(document.activeElement);
        const select = levelMenu(colour, levels[side], (level) =>
          this.#owner.levelChosen(side, level),
        );
        fill(chooser, select);
        if (hadFocus) select.focus();
      }
      seat.level = levels[side];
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
