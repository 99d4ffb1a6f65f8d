// The view of Phutball or of checkers: a board, its players, its moves, and the tools to study them.

import { toast } from '../dialogs.js';
import { button, fill, html, iconButton } from '../dom.js';
import { form } from '../forms.js';
import { Controller } from '../game/controller.js';
import { Draft } from '../game/draft.js';
import { Editor } from '../game/editor.js';
import { MoveList } from '../game/move-list.js';
import { askForNewGame } from '../game/new-game.js';
import { firstGame, newGame, plainFile } from '../game/session.js';
import { share } from '../game/share.js';
import { Status } from '../game/status.js';
import { lessons } from '../help.js';
import { askWhatToOpen } from '../library/opening.js';
import { refill } from '../presses.js';
import { Study } from '../study/study.js';
import { TITLES, isKnown } from '../words.js';
import { introduction, layout } from './layout.js';

/** @import {Frame, GameName, Shell, Start} from '../types.js' */
/** @import {Saved} from '../game/session.js' */

const TAGS_SHOWN = ['Event', 'Site', 'Date', 'Opening'];

export class GameView {
  element = html('div');
  #about = html('span');
  #lineTools = html('div', 'line-tools');
  #typed = html('input', {
    'aria-label': 'Type a move',
    autocomplete: 'off',
    autocapitalize: 'off',
    spellcheck: 'false',
  });
  #moves = new MoveList((node) => this.#game.go(node));
  #name;
  #game;
  #draft;
  #study;
  #status;
  #steps;
  #layout;

  /** @param {GameName} name @param {Shell} shell */
  constructor(name, shell) {
    this.#name = name;
    // It is read first, since earlier versions had it in the game, which is then rewritten.
    this.#draft = new Draft(name);
    const game = (this.#game = new Controller(name, (frame) => this.#render(frame)));
    const study = (this.#study = new Study(name, game, shell));
    const keys = this.#gameKeys();
    this.#status = new Status(game, { review: keys.r, fork: () => this.#fork() });
    this.#steps = {
      back: [
        iconButton('Undo', 'undo', keys.z),
        iconButton('To the start', 'first', keys.ArrowUp),
        iconButton('A move back', 'back', keys.ArrowLeft),
      ],
      on: [
        iconButton('A move on', 'forward', keys.ArrowRight),
        iconButton('To the end', 'last', keys.ArrowDown),
        iconButton('Redo', 'redo', keys.y),
      ],
    };
    const controls = html(
      'div',
      'controls',
      ...this.#steps.back,
      ...this.#steps.on,
      iconButton('Flip the board', 'flip', keys.f),
      button('New game', null, keys.n, 'primary'),
    );
    const record = [...study.elements, this.#moves.element, this.#lineTools];
    this.#layout = layout('game', {
      stage: [
        html('div', 'table', game.playing.board.element, study.gauge),
        game.playing.prompt.element,
      ],
      panel: html('section', 'panel card', ...game.players.bars, ...record, controls),
      side: [this.#menu(shell), lessons(name)],
    });
  }

  enter() {
    const { start, match } = this.#game.session;
    scrollTo(0, 0);
    if (this.#draft.isOpen && this.#draft.picture) {
      const owner = { changed: () => this.#draft.keep(), finish: this.#finishEditing.bind(this) };
      fill(this.element, new Editor(start, this.#draft.picture, match.flipped, owner).element);
    } else {
      fill(this.element, this.#layout);
      this.#game.activate();
    }
  }

  leave() {
    this.#game.deactivate();
    this.#study.stop();
    fill(this.element);
  }

  keys() {
    return this.#layout.isConnected ? { ...this.#gameKeys(), ...this.#game.playing.keys() } : {};
  }

  /**
   * Puts another game on the board. The old one stays in the library.
   * @param {Saved} saved
   * @param {string | null} key
   */
  begin(saved, key = null) {
    const oldKey = this.#game.keeper.key;
    this.#swap(saved, key);
    if (oldKey && oldKey !== key) toast('The last game is in the library.', { topic: 'game' });
  }

  /** @param {Set<string>} keys Of what has been deleted from the library. */
  forget(keys) {
    if (keys.has(this.#game.keeper.key ?? '')) this.#game.replace(firstGame(this.#name));
  }

  /** @param {Saved} saved @param {string | null} key */
  #swap(saved, key) {
    const isShown = this.element.isConnected;
    this.leave();
    this.#draft.keep({ isOpen: false });
    this.#game.replace(saved, key);
    if (isShown) this.enter();
  }

  #fork() {
    this.#swap(this.#game.session.fork(), null);
    toast('This is now a game of its own. The other is in the library, as it was.', {
      topic: 'game',
    });
  }

  /** @param {Shell} shell */
  #menu(shell) {
    const [game, typed] = [this.#game, this.#typed];
    const shareGame = () => game.shown && share(game.session, game.shown.frame.position);
    const buttons = [
      button('New game', 'new', this.#gameKeys().n, 'primary'),
      button('Edit', 'edit', () => this.#edit()),
      button('Open', 'open', () => askWhatToOpen(shell)),
      button('Share', 'share', shareGame),
    ];
    const submit = async () => {
      if (typed.value.trim() === '') return typed.blur();
      await game.play(typed.value);
      typed.value = '';
    };
    typed.placeholder = `Type a move, like ${this.#name === 'phutball' ? 'h11 or N-E' : '11-15'}`;
    return introduction(
      TITLES[this.#name],
      this.#about,
      html('div', 'menu', ...buttons),
      form(submit, typed),
    );
  }

  #gameKeys() {
    const game = this.#game;
    return {
      ArrowLeft: () => game.go(game.session.node.parent),
      ArrowRight: () => game.go(game.session.node.children[0]),
      ArrowUp: () => game.go(game.session.root),
      ArrowDown: () => game.go(game.session.node.end()),
      v: () => game.go(game.session.node.nextAlternative()),
      z: () => game.stepToOwnTurn(-1),
      y: () => game.stepToOwnTurn(1),
      f: () => game.change(({ match }) => (match.flipped = !match.flipped)),
      n: () => askForNewGame(this.#name, (saved) => this.begin(saved)),
      m: () => this.#typed.focus(),
      ...this.#study.keys(),
    };
  }

  /** A position that was left half set up is taken up again. */
  #edit() {
    if (!this.#game.shown) return;
    const { rows, columns, pieces, turn } = this.#game.shown.frame;
    this.leave();
    this.#draft.keep({
      picture: this.#draft.picture ?? { rows, columns, pieces, turn },
      isOpen: true,
    });
    this.enter();
  }

  /** @param {Start | null} start */
  #finishEditing(start) {
    this.#draft.keep({ picture: null, isOpen: false });
    if (start) this.begin(newGame(plainFile(start), { flipped: this.#game.session.match.flipped }));
    else this.enter();
  }

  /** @param {Frame} frame */
  #render(frame) {
    const game = this.#game;
    const { root, node, tags, start, isRecord } = game.session;
    const rules = [
      start.size?.replace('x', ' × '),
      start.goal === 'on-landing' && 'goals on landing',
      start.cornerExit === false && 'no corner exit',
    ];
    const facts = [...rules, ...TAGS_SHOWN.map((name) => tags.get(name))];
    this.#about.textContent =
      facts.filter((fact) => fact && isKnown(fact)).join(' · ') || 'English draughts';
    this.#study.show();
    this.#moves.show(root, node, {
      firstMover: game.turnAt(root),
      result: isRecord ? (tags.get('Result') ?? '*') : null,
      mistakes: this.#study.review.mistakes,
    });
    this.#steps.back.forEach((step) => (step.disabled = !node.parent));
    this.#steps.on.forEach((step) => (step.disabled = node.children.length === 0));
    refill(this.#lineTools, ...this.#toolsOfLine());
    game.playing.say(this.#study.review.message() ?? this.#status.message(frame));
  }

  #toolsOfLine() {
    const { session } = this.#game;
    const { node, isRecord } = session;
    const isAside = !node.isOnMainLine();
    const promote = () => this.#game.change(() => node.promote());
    const isUnfinishedEnd = session.endsAt(node) && !session.result();
    return [
      isRecord &&
        (isAside || isUnfinishedEnd) &&
        button('Make a new game', 'promote', () => this.#fork(), 'quiet'),
      !isRecord && isAside && button('Make main line', 'promote', promote, 'quiet'),
      (isRecord ? node.isTried : isAside) &&
        button('Delete from here', 'trash', () => this.#deleteFromHere(), 'quiet'),
    ];
  }

  #deleteFromHere() {
    const game = this.#game;
    const {
      session,
      session: { node },
    } = game;
    const restore = node.remove();
    game.go(node.parent, false);
    const bringBack = () => {
      if (game.session !== session) return;
      restore();
      game.go(node);
    };
    toast('The moves were deleted.', { offer: ['Bring them back', bringBack], topic: 'game' });
  }
}
