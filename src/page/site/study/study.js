// The three tools beside a game: analysis, review and explorer. They share the board's arrows.

import { button, html } from '../dom.js';
import { openRow } from '../library/opening.js';
import { AnalysisPanel } from './analysis.js';
import { ExplorerPanel } from './explorer.js';
import { ReviewPanel } from './review.js';

/** @import {Arrow} from '../board/marks.js' */
/** @import {Controller} from '../game/controller.js' */
/** @import {GameName, Shell} from '../types.js' */

export class Study {
  /** @type {Record<'explorer' | 'review' | 'analysis', Arrow[]>} */
  #arrows = { explorer: [], review: [], analysis: [] };
  #explorerButton = button('Explorer', 'library', () => this.keys().e(), 'quiet');
  /** What is being studied, so that a change of something else does not restart the work. */
  #studied = '';
  #isShown = false;
  #game;
  #analysis;
  #explorer;

  /** @param {GameName} name @param {Controller} game @param {Shell} shell */
  constructor(name, game, shell) {
    const play = (/** @type {string} */ text) => game.play(text);
    this.#game = game;
    this.review = new ReviewPanel(game);
    this.#analysis = new AnalysisPanel(name, {
      play,
      draw: (analysis) => this.#draw({ analysis }),
    });
    this.#explorer = new ExplorerPanel(name, {
      play,
      draw: (explorer) => this.#draw({ explorer }),
      open: (row, ply) => openRow(row, shell, { at: Array(ply).fill(0) }),
    });
    const tools = html(
      'div',
      'study-tools',
      button('Review', 'graph', this.keys().r, 'quiet'),
      this.#explorerButton,
    );
    this.elements = [this.#analysis.element, tools, this.review.element, this.#explorer.element];
    this.gauge = this.#analysis.bar;
    document.addEventListener('visibilitychange', () => this.#follow());
  }

  keys() {
    return {
      a: () => this.#analysis.toggle(),
      x: () => this.#analysis.toggleThreat(),
      e: () => this.#explore(!this.#explorer.isOn),
      r: () => {
        this.#explore(false);
        return this.review.start();
      },
    };
  }

  /** Catches up with the game. */
  show() {
    this.#isShown = true;
    this.review.show();
    this.#draw({ review: this.review.arrows() });
    this.#arrange();
    this.#follow();
  }

  stop() {
    this.#isShown = false;
    this.review.stop();
    this.#follow();
  }

  /** @param {boolean} isOn */
  #explore(isOn) {
    this.#explorer.want({ isOn });
    this.#arrange();
  }

  /** The explorer takes the review's place. */
  #arrange() {
    this.review.element.hidden = this.#explorer.isOn;
    this.#explorerButton.ariaPressed = String(this.#explorer.isOn);
  }

  /** @param {Record<string, Arrow[]>} changes */
  #draw(changes) {
    this.#game.playing.board.setArrows(Object.values(Object.assign(this.#arrows, changes)).flat());
  }

  /** Studies the position, for as long as it can be seen. */
  #follow() {
    const game = this.#game;
    const shown = this.#isShown && !document.hidden ? game.shown : null;
    const subject = shown && {
      game: game.session.game(shown.node),
      plies: shown.node.ply + game.turnAt(game.session.root),
      ending: shown.frame.ending,
      flipped: game.session.match.flipped,
    };
    if (JSON.stringify(subject) === this.#studied) return;
    this.#studied = JSON.stringify(subject);
    this.#analysis.study(subject);
    this.#explorer.explore(subject && { game: subject.game, ownKey: () => game.keeper.key });
  }
}
