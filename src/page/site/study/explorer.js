// The games of the library that reach the position on the board, and what was played in them.

import { Latest, ask, explain, wasAbandoned } from '../api.js';
import { clickable, counted, fill, html } from '../dom.js';
import { checkbox, menu, searchField } from '../forms.js';
import { OWN, rowsOf, volumes } from '../library/rows.js';
import { list } from '../library/store.js';
import { refill } from '../presses.js';
import { keep, recall } from '../storage.js';
import { SIDES } from '../words.js';

/** @import {Arrow} from '../board/marks.js' */
/** @import {Row} from '../library/rows.js' */
/** @import {Kinds} from '../library/store.js' */
/** @import {Exploration, Game, GameName, Results} from '../types.js' */
/** @typedef {Map<string, Kinds['game' | 'volume']>} Parts Items of the library, by key. */
/** @typedef {{game: Game, ownKey(): string | null}} Subject A position, and its own game's key. */

const GAMES_A_REQUEST = 250;

/** What is indexed of an item. @param {Kinds['game' | 'volume']} item */
function sources(item) {
  if (item.kind === 'volume') return item.games.map(({ text }) => text);
  const { file } = item.saved;
  const plies = file.line.plies.map((ply) => ({ ...ply, notes: [] }));
  return [{ ...file, line: { comments: [], plies } }];
}

export class ExplorerPanel {
  #scope = html('div');
  #status = html('p', { class: 'note', role: 'status' });
  #found = html('div', 'found');
  element = html('section', { class: 'explorer', 'aria-label': 'Explorer' });
  #work = new Latest();
  /** @type {Subject | null} */
  #subject = null;
  #collections = '';
  #wanted;
  #name;
  #owner;

  /**
   * @param {GameName} name
   * @param {{play(text: string): unknown, draw(arrows: Arrow[]): void, open(row: Row, ply: number): unknown}} owner
   */
  constructor(name, owner) {
    this.#name = name;
    this.#owner = owner;
    this.#wanted = recall(`${name}-explorer`, {
      isOn: false,
      collection: '',
      words: '',
      eitherColour: false,
    });
    const search = searchField('Search the games', 'Player, event, year', (words) =>
      this.want({ words }),
    );
    search.value = this.#wanted.words;
    const reversal = checkbox(
      'Also with colours reversed',
      this.#wanted.eitherColour,
      (eitherColour) => this.want({ eitherColour }),
    );
    this.#found.addEventListener('pointerleave', () => owner.draw([]));
    fill(
      this.element,
      html('div', 'pair', this.#scope, search),
      reversal,
      this.#status,
      this.#found,
    );
  }

  get isOn() {
    return this.#wanted.isOn;
  }

  /** @param {{isOn?: boolean, collection?: string, words?: string, eitherColour?: boolean}} changes */
  want(changes) {
    keep(`${this.#name}-explorer`, Object.assign(this.#wanted, changes));
    return this.explore(this.#subject);
  }

  /**
   * Starts on a position, or with null stops.
   * @param {Subject | null} subject
   */
  async explore(subject) {
    const signal = this.#work.restart();
    this.#subject = subject;
    this.element.hidden = !this.isOn;
    this.#owner.draw([]);
    refill(this.#found);
    if (!this.isOn || !subject) return;
    try {
      const parts = await this.#parts(subject.ownKey);
      const { words, eitherColour } = this.#wanted;
      const question = { game: subject.game, keys: [...parts.keys()], words, eitherColour };
      let answer = await ask('explore', question, signal);
      for (; 'missing' in answer; answer = await ask('explore', question, signal))
        await this.#index(answer.missing, parts, signal);
      this.#show(answer, parts);
    } catch (error) {
      if (!wasAbandoned(error)) this.#status.textContent = explain(error);
    }
  }

  /**
   * What to look in. A game counts once, though it has a copy with moves that were tried.
   * @param {Subject['ownKey']} ownKey
   * @returns {Promise<Parts>}
   */
  async #parts(ownKey) {
    const isOfThisGame = (/** @type {{game: string}} */ { game }) => game === this.#name;
    const files = (await volumes()).filter(([, { games }]) => games.some(isOfThisGame));
    const names = new Set(files.map(([, { collection }]) => collection));
    const games = await list('game');
    const own = games.filter(
      ([key, { saved }]) =>
        key !== ownKey() && isOfThisGame(saved.file.start) && !names.has(saved.collection ?? ''),
    );
    const wanted = this.#offer([OWN.game, ...names]);
    const chosen = files.filter(([, { collection }]) => !wanted || collection === wanted);
    return new Map(
      /** @type {[string, Kinds['game' | 'volume']][]} */ ([
        ...(!wanted || wanted === OWN.game ? own : []),
        ...chosen,
      ]),
    );
  }

  /** Lists the collections, and gives the one that is chosen, if any. @param {string[]} names */
  #offer(names) {
    const chosen = names.find((name) => name === this.#wanted.collection) ?? '';
    if (String(names) !== this.#collections) {
      /** @type {[string, string][]} */
      const choices = ['', ...names].map((name) => [name, name || 'All games']);
      fill(
        this.#scope,
        menu('Collection', choices, chosen, (collection) => this.want({ collection })),
      );
    }
    this.#collections = String(names);
    return chosen;
  }

  /** @param {string[]} keys @param {Parts} parts @param {AbortSignal} signal */
  async #index(keys, parts, signal) {
    let [batch, games] = [/** @type {unknown[]} */ ([]), 0];
    for (const [done, key] of keys.entries()) {
      const item = parts.get(key);
      const part = item ? sources(item) : [];
      batch.push([key, part]);
      games += part.length;
      if (games < GAMES_A_REQUEST && done < keys.length - 1) continue;
      this.#status.textContent = `Reading your games: ${Math.floor((100 * done) / keys.length)}%`;
      await ask('index', batch, signal);
      [batch, games] = [[], 0];
    }
  }

  /** @param {Exploration} exploration @param {Parts} parts */
  #show({ results, next, games }, parts) {
    this.#status.textContent =
      parts.size === 0
        ? 'Open a file of games, and see here what was played in each position.'
        : `${counted(results.games, 'game')} with this position`;
    const moves = next.map(({ shape, results }) => {
      const count = html('span', 'count', results.games.toLocaleString('en'));
      const row = clickable(
        'next',
        () => this.#owner.play(shape.text),
        html('b', {}, shape.text),
        count,
        this.#bar(results),
      );
      row.addEventListener('pointerenter', () =>
        this.#owner.draw([{ path: shape.path, style: 'best' }]),
      );
      return row;
    });
    const examples = games.map(({ key, place, ply, reversed }) => {
      const item = parts.get(key);
      const row = item && rowsOf([key, item])[place];
      const detail = row && html('small', {}, reversed && 'Colours reversed · ', row.detail);
      return (
        row &&
        clickable(
          'entry',
          () => this.#owner.open(row, ply),
          html('span', 'names', row.title, detail),
          html('b', {}, row.result),
        )
      );
    });
    refill(this.#found, ...moves, ...examples);
  }

  /** @param {Results} results */
  #bar({ games, first_wins, draws, second_wins, unfinished }) {
    const [first, second] = SIDES[this.#name];
    const title = `${first} won ${first_wins}, ${draws} drawn, ${second} won ${second_wins}, ${unfinished} unfinished`;
    const counts = { first: first_wins, drawn: draws, second: second_wins, unfinished };
    const shares = Object.entries(counts).map(([style, count]) => {
      const percent = (100 * count) / games;
      const share = html(
        'span',
        style,
        percent >= 18 && style !== 'unfinished' && `${Math.round(percent)}%`,
      );
      share.style.width = `${percent}%`;
      return share;
    });
    return html('span', { class: `results ${this.#name}`, role: 'img', title }, ...shares);
  }
}
