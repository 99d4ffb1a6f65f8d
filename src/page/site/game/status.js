// What the prompt says of a game, and what it offers to do.

import { confirmed } from '../dialogs.js';
import { button, iconButton } from '../dom.js';
import { SIDES, endingText, opponent, sideBadge } from '../words.js';

/** @import {Ending, Entry, Frame, GameName, Side} from '../types.js' */
/** @import {Message} from '../board/prompt.js' */
/** @import {Controller} from './controller.js' */

export class Status {
  #pause = iconButton('Pause', 'pause', () =>
    this.#game.change(({ match }) => (match.isPaused = true)),
  );
  #game;
  #newGame;

  /** @param {Controller} game @param {() => unknown} newGame */
  constructor(game, newGame) {
    this.#game = game;
    this.#newGame = newGame;
  }

  /** @param {Frame} frame @returns {Message} */
  message({ turn, entry, start: { game: name } }) {
    const game = this.#game;
    const { match, node } = game.session;
    const ending = game.ending();
    if (ending) return this.#over(name, ending);
    const [side, badge] = [SIDES[name][turn], sideBadge(name, turn)];
    const isEnginesTurn = match.levels[turn] > 0;
    if (!game.isRunning() && (game.isOnTheClock() || isEnginesTurn)) {
      const [title, offer] = match.isPaused
        ? ['Paused', 'Resume']
        : [`${side} to move`, 'Play from here'];
      return { title, badge, actions: [button(offer, 'play', () => game.resume())] };
    }
    const canResign =
      !match.isStudy && !isEnginesTurn && node.ply > 0 && node.children.length === 0;
    const actions = [
      (game.isOnTheClock() || !match.levels.includes(0)) && this.#pause,
      canResign && iconButton('Resign', 'flag', () => this.#resign(name, turn)),
    ];
    if (isEnginesTurn) return { title: `${side} is thinking`, badge, actions, tone: 'busy' };
    return { title: `${side} to move`, detail: instruction(name, entry), badge, actions };
  }

  /** @param {GameName} name @param {Ending} ending @returns {Message} */
  #over(name, ending) {
    const game = this.#game;
    const playOn = () =>
      game.change(({ match }) =>
        Object.assign(match, { forfeit: null, clock: null, isStudy: false }),
      );
    return {
      title: endingText(name, ending),
      tone: 'over',
      badge: ending.winner !== null && sideBadge(name, ending.winner),
      actions: [
        game.session.forfeitHere() && button('Play on', null, playOn),
        button('New game', null, this.#newGame, 'primary'),
      ],
    };
  }

  /** @param {GameName} name @param {Side} side */
  async #resign(name, side) {
    const text = `${SIDES[name][opponent(side)]} will win the game.`;
    const isSure = await confirmed('Resign?', text, ['Keep playing', 'Resign']);
    if (isSure && !this.#game.ending()) this.#game.forfeit(side, 'by resignation');
  }
}

/** @param {GameName} name @param {Entry} entry */
function instruction(name, { starts, mustCapture }) {
  if (name === 'checkers')
    return mustCapture ? 'A capture must be made.' : 'Click or drag a piece.';
  return `Click a point to place a man${starts.length > 0 ? ', or the ball to jump' : ''}.`;
}
