// The view of Phutball or of checkers: a board, its players, its moves and their analysis.

import { toast } from '../dialogs.js';
import { button, fill, html, iconButton } from '../dom.js';
import { form } from '../forms.js';
import { AnalysisPanel } from '../game/analysis.js';
import { Controller } from '../game/controller.js';
import { Editor } from '../game/editor.js';
import { askWhatToOpen, share } from '../game/files.js';
import { lessons } from '../game/help.js';
import { MoveList } from '../game/move-list.js';
import { askForNewGame } from '../game/new-game.js';
import { emptyFile, newGame } from '../game/session.js';
import { Status } from '../game/status.js';
import { TITLES, opponent, resultText } from '../words.js';
import { introduction, layout } from './layout.js';

/** @import {Frame, GameName, Side, Start} from '../types.js' */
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
  /** What the analysis is of, so that a change of something else does not restart it. */
  #studied = '';
  #name;
  #game;
  #analysis;
  #status;
  #steps;
  #layout;

  /** @param {GameName} name @param {(saved: Saved) => unknown} openAnyGame */
  constructor(name, openAnyGame) {
    const game = new Controller(name, (frame) => this.#render(frame));
    const { playing, players } = game;
    this.#name = name;
    this.#game = game;
    this.#analysis = new AnalysisPanel(name, {
      play: (text) => game.play(text),
      draw: (arrows) => playing.board.setArrows(arrows),
    });
    const keys = this.#gameKeys();
    this.#status = new Status(game, keys.n);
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
    this.#typed.placeholder = `Type a move, like ${name === 'phutball' ? 'h11 or N-E' : '11-15'}`;
    const flip = iconButton('Flip the board', 'flip', keys.f);
    const controls = html('div', 'controls', ...this.#steps.back, ...this.#steps.on, flip);
    const record = [this.#analysis.element, this.#moves.element, this.#lineTools];
    this.#layout = layout('', {
      stage: [
        html('div', 'table', playing.board.element, this.#analysis.bar),
        playing.prompt.element,
      ],
      panel: html('section', 'panel card', ...players.bars, ...record, controls),
      side: [this.#menu(openAnyGame), lessons(name)],
    });
    document.addEventListener('visibilitychange', () => this.#study());
  }

  enter() {
    const { start, match } = this.#game.session;
    scrollTo(0, 0);
    if (match.draft) {
      const owner = { changed: () => this.#game.keep(), finish: this.#finishEditing.bind(this) };
      fill(this.element, new Editor(start, match.draft, match.flipped, owner).element);
    } else {
      fill(this.element, this.#layout);
      this.#game.activate();
    }
  }

  leave() {
    this.#game.deactivate();
    fill(this.element);
    this.#study();
  }

  keys() {
    return this.#layout.isConnected ? { ...this.#gameKeys(), ...this.#game.playing.keys() } : {};
  }

  /**
   * Puts another game on the board, and offers the old one back.
   * @param {Saved} saved
   */
  begin(saved, notice = 'The last game was put away.') {
    const [old, isShown] = [this.#game.session.save(), this.element.isConnected];
    this.leave();
    this.#game.replace(saved);
    if (isShown) this.enter();
    const hadContent = old.file.line.plies.length > 0 || old.file.start.position;
    if (hadContent) toast(notice, ['Bring it back', () => this.begin({ ...old, draft: null })]);
  }

  /** @param {(saved: Saved) => unknown} openAnyGame */
  #menu(openAnyGame) {
    const [game, typed] = [this.#game, this.#typed];
    const shareGame = () => game.shown && share(game.session, game.shown.frame.position);
    const buttons = [
      button('New game', 'new', this.#gameKeys().n, 'primary'),
      button('Edit', 'edit', () => this.#edit()),
      button('Open', 'open', () => askWhatToOpen(openAnyGame)),
      button('Share', 'share', shareGame),
    ];
    const entry = form(() => game.play(typed.value).then(() => (typed.value = '')), typed);
    return introduction(TITLES[this.#name], this.#about, html('div', 'menu', ...buttons), entry);
  }

  #gameKeys() {
    const game = this.#game;
    return {
      ArrowLeft: () => game.go(game.session.node.parent),
      ArrowRight: () => game.go(game.session.node.children[0]),
      ArrowUp: () => game.go(game.session.root),
      ArrowDown: () => game.go(game.session.node.end()),
      z: () => game.stepToOwnTurn(-1),
      y: () => game.stepToOwnTurn(1),
      f: () => game.change(({ match }) => (match.flipped = !match.flipped)),
      a: () => this.#analysis.toggle(),
      x: () => this.#analysis.toggleThreat(),
      n: () => askForNewGame(this.#name, (saved) => this.begin(saved)),
      m: () => this.#typed.focus(),
    };
  }

  #edit() {
    if (!this.#game.shown) return;
    const { rows, columns, pieces, turn } = this.#game.shown.frame;
    this.leave();
    this.#game.session.match.draft = { rows, columns, pieces, turn };
    this.enter();
  }

  /** @param {Start | null} start */
  #finishEditing(start) {
    const { match } = this.#game.session;
    match.draft = null;
    if (start) this.begin(newGame(emptyFile(start), { isStudy: true, flipped: match.flipped }));
    else this.enter();
  }

  /** @param {Frame} frame */
  #render(frame) {
    const { session, playing } = this.#game;
    const { root, node, match, tags, start } = session;
    const rules = [
      start.size?.replace('x', ' × '),
      start.goal === 'on-landing' && 'goals on landing',
      start.cornerExit === false && 'no corner exit',
    ];
    const facts = [...rules, ...TAGS_SHOWN.map((name) => tags.get(name))].filter(
      (fact) => fact && !/^[?.]+$/.test(fact),
    );
    this.#about.textContent = facts.join(' · ') || 'English draughts';
    const ending = match.forfeit ?? (node === root.end() ? frame.ending : null);
    this.#moves.show(
      root,
      node,
      this.#firstMover(frame),
      ending ? resultText(ending) : tags.get('Result'),
    );
    this.#steps.back.forEach((step) => (step.disabled = !node.parent));
    this.#steps.on.forEach((step) => (step.disabled = node.children.length === 0));
    fill(
      this.#lineTools,
      ...(node.isOnMainLine()
        ? []
        : [
            button('Make main line', 'promote', () => this.#promote(), 'quiet'),
            button('Delete from here', 'trash', () => this.#deleteFromHere(), 'quiet'),
          ]),
    );
    playing.say(this.#status.message(frame));
    this.#study();
  }

  /** @param {Frame} frame @returns {Side} */
  #firstMover(frame) {
    return (this.#game.shown?.node.ply ?? 0) % 2 === 0 ? frame.turn : opponent(frame.turn);
  }

  /** Analyses the position, for as long as it can be seen. */
  #study() {
    const { shown, session } = this.#game;
    const subject =
      shown && this.#layout.isConnected && !document.hidden
        ? {
            game: session.game(shown.node),
            plies: shown.node.ply + this.#firstMover(shown.frame),
            ending: shown.frame.ending,
            flipped: session.match.flipped,
          }
        : null;
    if (JSON.stringify(subject) !== this.#studied) this.#analysis.study(subject);
    this.#studied = JSON.stringify(subject);
  }

  /** The result belonged to the old main line. */
  #promote() {
    this.#game.change(({ node, match, tags }) => {
      node.promote();
      match.forfeit = null;
      tags.delete('Result');
    });
  }

  #deleteFromHere() {
    const { session } = this.#game;
    const before = session.save();
    session.node.remove();
    this.#game.go(session.node.parent);
    toast('The moves were deleted.', ['Bring them back', () => this.#game.replace(before)]);
  }
}
