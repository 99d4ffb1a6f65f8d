// The engine's live opinion: its lines, their arrows, and the evaluation bar.

import { Latest, ask, explain, randomSeed, wasAbandoned } from '../api.js';
import { clickable, fill, html, iconButton } from '../dom.js';
import { refill } from '../presses.js';
import { keep, recall } from '../storage.js';
import { SIDES, moveNumber, verdictChip } from '../words.js';

/** @import {Analysis, Ending, Game, GameName, Shape, Variation, Verdict} from '../types.js' */
/** @import {Arrow} from '../board/marks.js' */
/** @typedef {{game: Game, plies: number, ending: Ending | null, flipped: boolean}} Subject */

const LINES = 3;
/** Several long jumps at once are a tangle, so the others wait to be pointed at. */
const LONGEST_OTHER_PATH = 3;
const SECONDS = { usual: 30, deeper: 600 };

export class AnalysisPanel {
  #switch = html('input', {
    type: 'checkbox',
    role: 'switch',
    class: 'switch',
    'aria-label': 'Analysis',
  });
  #score = html('span', 'score');
  #status = html('span', 'status');
  #threatButton = iconButton("Show the opponent's threat", 'threat', () => this.toggleThreat());
  #lines = html('div', 'lines');
  #table = html('div', 'table-moves');
  element = html(
    'section',
    'analysis',
    html('div', 'head', this.#switch, this.#score, this.#status, this.#threatButton),
    this.#lines,
    this.#table,
  );
  #share = html('div');
  bar = html(
    'div',
    { class: 'gauge', role: 'meter', 'aria-valuemin': 0, 'aria-valuemax': 100 },
    this.#share,
  );
  #search = new Latest();
  /** By this the engine knows us again, and keeps its table from one position to the next. */
  #asker = randomSeed();
  /** @type {Subject | null} */
  #subject = null;
  /** @type {Analysis | null} */
  #found = null;
  #wanted;
  #name;
  #owner;

  /**
   * @param {GameName} name
   * @param {{play(text: string): unknown, draw(arrows: Arrow[]): void}} owner
   */
  constructor(name, owner) {
    this.#name = name;
    this.#owner = owner;
    this.#wanted = recall(`${name}-analysis`, { isOn: false, threat: false });
    this.bar.classList.add(name);
    this.bar.setAttribute('aria-label', `How well ${SIDES[name][0]} stands`);
    this.#switch.addEventListener('change', () => this.toggle());
    for (const list of [this.#lines, this.#table])
      list.addEventListener('pointerleave', () => this.#drawArrows());
  }

  toggle() {
    this.#want({ ...this.#wanted, isOn: !this.#wanted.isOn });
  }

  toggleThreat() {
    this.#want({ isOn: true, threat: !(this.#wanted.threat && this.#wanted.isOn) });
  }

  /** @param {{isOn: boolean, threat: boolean}} wanted */
  #want(wanted) {
    this.#wanted = wanted;
    keep(`${this.#name}-analysis`, wanted);
    this.study(this.#subject);
  }

  /**
   * Starts on a position, or with null stops.
   * @param {Subject | null} subject
   */
  async study(subject, seconds = SECONDS.usual) {
    const signal = this.#search.restart();
    const { isOn, threat } = this.#wanted;
    [this.#subject, this.#found] = [subject, null];
    this.#switch.checked = isOn;
    this.#threatButton.setAttribute('aria-pressed', String(isOn && threat));
    this.element.classList.toggle('on', isOn && !subject?.ending);
    this.bar.classList.toggle('on', isOn);
    this.bar.classList.toggle('flipped', !!subject?.flipped);
    refill(this.#lines);
    refill(this.#table);
    this.#drawArrows();
    this.#score.textContent = '';
    this.#describe(isOn && !subject?.ending ? 'Thinking' : isOn ? 'The game is over' : 'Off');
    if (!isOn || !subject) return;
    if (subject.ending)
      return this.#fillBar(subject.ending.winner === null ? 0.5 : 1 - subject.ending.winner);
    try {
      const question = { asker: this.#asker, game: subject.game, lines: LINES, seconds, threat };
      const found = await ask('analyse', question, signal, (progress) =>
        this.#show(progress, subject),
      );
      const isOpen =
        found.lines.some(({ winIn }) => winIn === null) &&
        found.seconds > seconds / 2 &&
        seconds < SECONDS.deeper;
      if (isOpen)
        this.#status.lastChild?.appendChild(
          clickable('link', () => this.study(subject, SECONDS.deeper), 'Go deeper'),
        );
    } catch (error) {
      if (!wasAbandoned(error)) this.#describe(explain(error));
    }
  }

  /** @param {string} detail */
  #describe(detail) {
    fill(this.#status, html('strong', {}, 'Analysis'), html('span', {}, detail));
  }

  /** @param {number} share The first player's, from 0 to 1. */
  #fillBar(share) {
    this.#share.style.height = `${100 * share}%`;
    this.bar.setAttribute('aria-valuenow', String(Math.round(100 * share)));
  }

  /** @param {Analysis} found @param {Subject} subject */
  #show(found, subject) {
    const [best] = found.lines;
    if (!best) return;
    if (found.table && !this.#found) this.#showTable(found.table);
    this.#found = found;
    this.#score.textContent = best.worth;
    this.#fillBar(best.chance);
    if (found.table?.[0].result === 'draw') {
      this.#describe('Drawn, by the tables');
    } else if (best.winIn === null) {
      const speed = (found.nodes / Math.max(found.seconds, 1e-3)).toLocaleString('en', {
        notation: 'compact',
      });
      this.#describe(`Depth ${found.depth} · ${found.doubt ?? `${speed} nodes/s`}`);
    } else {
      this.#describe(
        found.exact ? 'Proven. Both sides’ moves count' : 'Proven, and may be quicker',
      );
    }
    const threat =
      found.threat &&
      html(
        'div',
        'line threat',
        html('b', {}, found.threat.worth),
        html('span', {}, `Threat: ${found.threat.moves[0]}`),
      );
    refill(this.#lines, ...found.lines.map((line) => this.#row(line, subject.plies)), threat);
    this.#drawArrows();
  }

  /** @param {(Shape & Verdict)[]} table */
  #showTable(table) {
    const rows = table.map((shape) => {
      const row = clickable(
        '',
        () => this.#owner.play(shape.text),
        html('span', {}, shape.text),
        verdictChip(shape),
      );
      row.addEventListener('pointerenter', () => this.#drawArrows({ shapes: [shape] }));
      return row;
    });
    refill(this.#table, html('h2', 'label', 'Endgame tables, counting both sides’ moves'), ...rows);
  }

  /** @param {Variation} line @param {number} plies */
  #row(line, plies) {
    const moves = line.moves.flatMap((text, index) => {
      const isNumbered = index === 0 || (plies + index) % 2 === 0;
      return [isNumbered && html('small', {}, moveNumber(plies + index)), `${text} `];
    });
    const row = clickable(
      { class: 'line', title: `Play ${line.moves[0]}` },
      () => this.#owner.play(line.moves[0]),
      html('b', { title: `From depth ${line.depth}` }, line.worth),
      html('span', {}, ...moves),
    );
    row.addEventListener('pointerenter', () => this.#drawArrows(line));
    return row;
  }

  /**
   * The first move of every line, or else the first few moves of one.
   * @param {{shapes: Shape[]}} [only]
   */
  #drawArrows(only) {
    const { lines = [], threat = null } = this.#found ?? {};
    const arrows = only
      ? only.shapes.map(({ path }, index) => ({
          path,
          style: index % 2 ? 'other' : 'best',
          label: String(index + 1),
        }))
      : lines
          .flatMap(({ shapes }, rank) =>
            shapes.slice(0, 1).map(({ path }) => ({ path, style: rank ? 'other' : 'best' })),
          )
          .filter(({ path, style }) => style === 'best' || path.length <= LONGEST_OTHER_PATH);
    const danger = only ? [] : (threat?.shapes.slice(0, 1) ?? []);
    this.#owner.draw([...arrows, ...danger.map(({ path }) => ({ path, style: 'threat' }))]);
  }
}
