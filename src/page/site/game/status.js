// What the prompt says of a game, and what it offers to do.

import { confirmed } from '../dialogs.js';
import { button, iconButton } from '../dom.js';
import { SIDES, endingText, opponent, sideBadge } from '../words.js';

/** @import {Ending, Entry, Frame, GameName, Side} from '../types.js' */
/** @import {Message} from '../board/prompt.js' */
/** @import {Controller} from './controller.js' */

const ONLY_TRIED = 'The game itself stays as it was.';

export class Status {
  #game;
  #owner;

  /** @param {Controller} game @param {{review(): unknown, fork(): unknown}} owner */
  constructor(game, owner) {
    this.#game = game;
    this.#owner = owner;
  }

  /** @param {Frame} frame @returns {Message} */
  message(frame) {
    const game = this.#game;
    const {
      turn,
      entry,
      start: { game: name },
    } = frame;
    const { match, node, isRecord } = game.session;
    const [side, badge] = [SIDES[name][turn], sideBadge(name, turn)];
    const isEnginesTurn = match.levels[turn] > 0;
    const result = game.session.endsAt(node) && game.session.result();
    if (result && !(isEnginesTurn && game.isRunning())) return this.#over(frame, result);
    if (frame.ending) {
      const title = `In this line: ${endingText(name, frame.ending)}`;
      return { title, detail: ONLY_TRIED, badge: winnersBadge(name, frame.ending) };
    }
    if (!game.isRunning() && (game.isOnTheClock() || isEnginesTurn)) {
      const [title, offer] = match.isPaused
        ? ['Paused', 'Resume']
        : [`${side} to move`, 'Play from here'];
      return { title, badge, actions: [button(offer, 'play', () => game.resume())] };
    }
    const pause = () => game.change(({ match }) => (match.isPaused = true));
    const actions = [
      (game.isOnTheClock() || !match.levels.includes(0)) && iconButton('Pause', 'pause', pause),
      !isRecord &&
        !isEnginesTurn &&
        node.ply > 0 &&
        iconButton('Resign', 'flag', () => this.#resign(name, turn)),
    ];
    if (isEnginesTurn) return { title: `${side} is thinking`, badge, actions, tone: 'busy' };
    const detail = node.isTried && !entry.mustCapture ? ONLY_TRIED : instruction(name, entry);
    return { title: `${side} to move`, detail, badge, actions };
  }

  /** @param {Frame} frame @param {Ending} result @returns {Message} */
  #over({ ending, start: { game: name } }, result) {
    return {
      title: endingText(name, ending?.winner === result.winner ? ending : result),
      tone: 'over',
      badge: winnersBadge(name, result),
      actions: [
        !ending && button('Play on', null, this.#owner.fork),
        button('Review', null, this.#owner.review, 'primary'),
      ],
    };
  }

  /** @param {GameName} name @param {Side} side */
  async #resign(name, side) {
    const { session } = this.#game;
    const text = `${SIDES[name][opponent(side)]} will win the game.`;
    const isSure = await confirmed('Resign?', text, ['Keep playing', 'Resign']);
    if (isSure && session === this.#game.session) this.#game.forfeit(side, 'by resignation');
  }
}

/** @param {GameName} name @param {Ending} ending */
function winnersBadge(name, { winner }) {
  return winner !== null && sideBadge(name, winner);
}

/** @param {GameName} name @param {Entry} entry */
function instruction(name, { starts, mustCapture }) {
  if (name === 'checkers')
    return mustCapture ? 'A capture must be made.' : 'Click or drag a piece.';
  return `Click a point to place a man${starts.length > 0 ? ', or the ball to jump' : ''}.`;
}
