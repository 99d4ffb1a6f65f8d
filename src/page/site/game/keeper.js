// Keeps the game of one view: its work in the library, and its place for the next visit.

import { add, watch } from '../library/store.js';
import { keep, latest, recall } from '../storage.js';
import { SIDES, resultText } from '../words.js';
import { Session, firstGame } from './session.js';

/** @import {Ending, GameName} from '../types.js' */
/** @import {Saved} from './session.js' */

/** What versions 1 and 2 had besides. A study was a game that had been opened, or had ended. */
const FORMER = { isStudy: false, forfeit: /** @type {Ending | null} */ (null) };

/** @param {Saved & typeof FORMER} kept @returns {Saved} */
function upgraded({ isStudy, forfeit, ...saved }) {
  if (!isStudy) return saved;
  const tags = new Map(saved.file.tags);
  SIDES[saved.file.start.game].forEach((name, side) => {
    if (saved.levels[side] > 0 && !tags.has(name))
      tags.set(name, `saltus level ${saved.levels[side]}`);
  });
  if (forfeit) tags.set('Result', resultText(forfeit)).set('Termination', forfeit.reason);
  return { ...saved, file: { ...saved.file, tags: [...tags] }, isRecord: true };
}

export class Keeper {
  /** @type {string | null} The game's key in the library. */
  key = null;
  /** The work that the library has, as JSON. */
  #work = '';
  #name;

  /** @param {GameName} name @param {() => void} overtaken Called if another tab changes the game. */
  constructor(name, overtaken) {
    this.#name = name;
    watch((replaced) => this.key !== null && replaced.includes(this.key) && overtaken());
  }

  /** The game that this tab had, or else the last of any tab. */
  recall() {
    const usual = { ...firstGame(this.#name), ...FORMER, key: /** @type {string | null} */ (null) };
    try {
      const { key, ...kept } = recall(this.#name, usual);
      return this.take(upgraded(kept), key, false);
    } catch {
      return this.take(firstGame(this.#name), null, false);
    }
  }

  /**
   * Starts on another game.
   * @param {Saved} saved
   * @param {string | null} key
   * @param {boolean} isChosen Whether new tabs are to start from it.
   */
  take(saved, key, isChosen = true) {
    const session = new Session(saved);
    this.key = key;
    this.#work = key || saved.collection ? JSON.stringify(session.work()) : '';
    this.keep(session, isChosen);
    return session;
  }

  /** @param {Session} session */
  keep(session, isChosen = false) {
    const [saved, work] = [session.save(), JSON.stringify(session.work())];
    const isNews = work !== this.#work && (this.key !== null || !session.isBlank());
    if (isNews) [this.key, this.#work] = [add({ kind: 'game', saved }, this.key), work];
    // A tab that is only looked at must not put its older game in front of a newer one.
    const isLatest = isChosen || isNews || (latest(this.#name)?.key ?? null) === this.key;
    keep(this.#name, { ...saved, key: this.key }, isLatest);
  }
}
