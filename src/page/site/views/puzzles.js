// Phutball puzzles: score in so many moves, against the best defence.

import { Latest, ask, explain, pause, randomSeed, wasAbandoned } from '../api.js';
import { PlayingBoard } from '../board/playing.js';
import { button, counted, fill, html, icon } from '../dom.js';
import { segments } from '../forms.js';
import { plainFile } from '../game/session.js';
import { lessons } from '../help.js';
import { openFile } from '../library/opening.js';
import { keep, latest, recall } from '../storage.js';
import { SIDES, opponent, sideBadge } from '../words.js';
import { introduction, layout, panel } from './layout.js';

/** @import {Frame, Shell, Spot, Start} from '../types.js' */

const ABOUT = `Positions of Phutball in which you can score in so many moves, whatever the defender does. Each is
  proved, and any move that wins as fast is right.`;
const REPLY_MS = 600;
const LENGTHS = [1, 2, 3, 4];
const FRESH = {
  length: 2,
  seed: randomSeed(),
  start: /** @type {Start | null} */ (null),
  moves: /** @type {string[]} */ ([]),
  path: /** @type {Spot[]} */ ([]),
  /** How many of the moves came before a wrong one, or -1. */
  wrongAt: -1,
  /** Whether there has been no hint and no wrong move. */
  isClean: true,
  solved: 0,
};

export class PuzzleView {
  #state = recall('puzzles', { ...FRESH });
  #playing = new PlayingBoard({
    play: (text) => this.#play(text),
    pathChanged: () => this.#keep({ path: this.#playing.path }),
  });
  #task = html('div', 'task');
  #tally = html('p', 'note');
  #work = new Latest();

  /** @param {Shell} shell */
  constructor(shell) {
    const lengths = LENGTHS.map(
      (length) => /** @type {[number, string]} */ ([length, String(length)]),
    );
    const analyse = () => this.#state.start && openFile(plainFile(this.#state.start), shell);
    const tools = [
      button('Start again', 'restart', () => this.#retreat(0)),
      button('Analyse', 'threat', analyse),
    ];
    this.element = layout('puzzles', {
      stage: [html('div', 'table', this.#playing.board.element), this.#playing.prompt.element],
      panel: panel(
        this.#task,
        segments('Moves to score in', lengths, this.#state.length, (length) => this.#next(length)),
        html('div', 'pair', ...tools),
        button('Another puzzle', 'forward', () => this.#next()),
        this.#tally,
      ),
      side: [introduction('Puzzles', ABOUT), lessons('phutball')],
    });
  }

  async enter() {
    const { path } = this.#state;
    await this.#advance(0);
    this.#playing.resume(path);
  }

  leave() {
    this.#work.restart();
  }

  keys() {
    return { n: () => this.#next(), ...this.#playing.keys() };
  }

  /** @param {Partial<typeof FRESH>} changes */
  #keep(changes) {
    keep('puzzles', Object.assign(this.#state, changes));
  }

  #next(length = this.#state.length) {
    scrollTo(0, 0);
    this.#keep({
      length,
      seed: this.#state.seed + 1,
      start: null,
      moves: [],
      wrongAt: -1,
      isClean: true,
    });
    return this.#advance(0);
  }

  /** @param {number} plies */
  #retreat(plies) {
    this.#keep({ moves: this.#state.moves.slice(0, plies), wrongAt: -1 });
    return this.#advance(0);
  }

  /** @param {string} text */
  #play(text) {
    this.#keep({ moves: [...this.#state.moves, text] });
    return this.#advance(1);
  }

  /** The attacker's moves that remain. */
  #left() {
    return this.#state.length - Math.ceil(this.#state.moves.length / 2);
  }

  /**
   * Does whatever is due until it is the solver's turn.
   * @param {number} step
   */
  async #advance(step) {
    const [signal, state] = [this.#work.restart(), this.#state];
    try {
      if (!state.start) {
        this.#playing.close();
        this.#playing.say({ title: 'Proving a puzzle', tone: 'busy' });
        this.#keep({
          start: await ask('puzzle', { moves: state.length, seed: state.seed }, signal),
        });
      }
      let frame = await this.#show(step, signal);
      if (state.moves.length % 2 === 1 && state.wrongAt < 0) {
        const game = { start: state.start, moves: state.moves };
        const judged = ask('puzzle/defend', { game, left: this.#left() }, signal);
        const [{ correct, reply }] = await Promise.all([
          judged,
          pause(frame.ending ? 0 : REPLY_MS, signal),
        ]);
        if (!correct) this.#keep({ wrongAt: state.moves.length - 1, isClean: false });
        // Another tab may have solved some meanwhile.
        const solved = Math.max(state.solved, latest('puzzles')?.solved ?? 0) + 1;
        if (correct && frame.ending && state.isClean) this.#keep({ solved, isClean: false });
        if (reply) {
          this.#keep({ moves: [...state.moves, reply] });
          frame = await this.#show(1, signal);
        }
      }
      this.#conclude(frame);
    } catch (error) {
      if (wasAbandoned(error)) return;
      this.#playing.say({
        title: explain(error),
        tone: 'warning',
        actions: [button('Try again', null, () => this.#advance(0))],
      });
    }
  }

  /** @param {number} step @param {AbortSignal} signal */
  async #show(step, signal) {
    const { start, moves, wrongAt, length } = this.#state;
    const frame = await ask('position', { start, moves }, signal);
    const isOwnTurn = moves.length % 2 === 0;
    const side = isOwnTurn ? frame.turn : opponent(frame.turn);
    this.#playing.show({ start: frame.start, moves }, frame, {
      flipped: false,
      isOpen: isOwnTurn && wrongAt < 0,
      step,
    });
    this.#playing.board.setArrows([]);
    this.#playing.say({ title: 'Checking your move', tone: 'busy' });
    this.#keep({ path: [] });
    fill(
      this.#task,
      sideBadge('phutball', side),
      html(
        'div',
        {},
        html('h2', {}, `${SIDES.phutball[side]} wins in ${length}`),
        html(
          'p',
          'note',
          `Score at the ${side === 0 ? 'top' : 'bottom'} in ${counted(length, 'move')}.`,
        ),
      ),
    );
    return frame;
  }

  /** @param {Frame} frame */
  #conclude(frame) {
    const { moves, wrongAt, solved } = this.#state;
    this.#tally.textContent = `Solved at the first try: ${solved}`;
    if (wrongAt >= 0) {
      const reply = moves[wrongAt + 1];
      const detail = frame.ending
        ? 'That loses.'
        : this.#left() > 0
          ? `The defender answers ${reply}, and then you cannot score in ${counted(this.#left(), 'more move')}.`
          : 'That does not score.';
      const actions = [button('Try again', 'undo', () => this.#retreat(wrongAt), 'primary')];
      this.#playing.say({
        title: 'That is not the move',
        detail,
        tone: 'warning',
        badge: icon('close'),
        actions,
      });
    } else if (frame.ending) {
      const actions = [button('Next puzzle', null, () => this.#next(), 'primary')];
      this.#playing.say({ title: 'Solved', tone: 'over', badge: icon('check'), actions });
    } else {
      this.#playing.say({
        title: moves.length > 0 ? 'Right. Keep going' : `${SIDES.phutball[frame.turn]} to move`,
        detail:
          this.#left() > 1
            ? `Score in ${this.#left()} moves. Click a point to place a man.`
            : 'Click the ball, and jump it to the goal.',
        badge: sideBadge('phutball', frame.turn),
        actions: [button('Hint', 'hint', () => this.#hint())],
      });
    }
  }

  async #hint() {
    const { start, moves } = this.#state;
    const { path, text } = await ask(
      'puzzle/hint',
      { game: { start, moves }, left: this.#left() },
      this.#work.restart(),
    );
    this.#keep({ isClean: false });
    this.#playing.board.setArrows([{ path, style: 'best' }]);
    const title = path.length > 1 ? 'Jump along the arrow' : `Place a man on ${text}`;
    this.#playing.say({ title, detail: path.length > 1 ? text : undefined, badge: icon('hint') });
  }
}
