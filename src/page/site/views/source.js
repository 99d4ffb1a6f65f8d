// The box in which a peg game or a formula is typed. All that is typed goes into the library.

import { codeArea, faultLine, field, form, menu, submitButton } from '../forms.js';
import { add, list, remove } from '../library/store.js';
import { keep, recall } from '../storage.js';

/** @import {TextKind} from '../types.js' */

export class Source {
  fault = faultLine();
  /** @type {string | null} The text's key in the library. An example has none. */
  #key;
  /** Whether the text is being typed, so that a change replaces it in the library. */
  #isDraft = false;
  #kind;
  #area;
  #examples;
  #owner;

  /**
   * @param {TextKind} kind
   * @param {{label: string, rows: number, action: string, examples: [text: string, name: string][]}} look
   * @param {{edited(): void, submitted(): void}} owner
   */
  constructor(kind, { label, rows, action, examples }, owner) {
    this.#kind = kind;
    this.#owner = owner;
    this.#examples = examples.map(([text]) => text);
    this.#area = codeArea(label, rows);
    const kept = recall(`${kind}-text`, {
      text: this.#examples[0],
      key: /** @type {string | null} */ (null),
    });
    [this.#area.value, this.#key] = [kept.text, kept.key];
    this.#upgrade();
    this.#area.addEventListener('input', () => {
      this.#store(this.#isDraft);
      this.#isDraft = true;
      this.fault.textContent = '';
      owner.edited();
    });
    this.#area.addEventListener('change', () => this.#seal());
    const choices = menu('Examples', [['', 'Choose one'], ...examples], '', (text) => {
      choices.selectedIndex = 0;
      if (text) this.take(text);
    });
    this.element = form(
      () => this.submit(),
      field('Examples', choices),
      this.#area,
      this.fault,
      submitButton(action),
    );
  }

  get text() {
    return this.#area.value;
  }

  submit() {
    this.#seal();
    this.#owner.submitted();
  }

  /** Puts another text in the box. @param {string} text @param {string} [key] */
  take(text, key) {
    this.#area.value = text;
    this.#store(false, key);
    this.submit();
  }

  /** @param {Set<string>} keys Of what has been deleted from the library. */
  forget(keys) {
    if (!keys.has(this.#key ?? '')) return;
    this.#area.value = this.#examples[0];
    this.#store(false);
  }

  /** @param {boolean} isRevision @param {string} [key] The text's, if it is in the library. */
  #store(isRevision, key) {
    const { text } = this;
    const replaced = isRevision ? this.#key : null;
    const isWorthKeeping = text.trim() !== '' && !this.#examples.includes(text);
    if (replaced && !isWorthKeeping) remove([replaced]);
    this.#key = key ?? (isWorthKeeping ? add({ kind: this.#kind, text }, replaced) : null);
    keep(`${this.#kind}-text`, { text, key: this.#key });
  }

  /** Ends a bout of typing. The library needs each text only once. */
  async #seal() {
    const [text, own] = [this.text, this.#key];
    this.#isDraft = false;
    const copies = (await list(this.#kind)).filter(
      ([key, item]) => own && key < own && item.text === text,
    );
    if (copies.length > 0) await remove(copies.map(([key]) => key));
  }

  /** Versions 1 and 2 kept two texts with the view: the last that was solved, and one being typed. */
  #upgrade() {
    const { typed, formula, ...play } = recall(this.#kind, {
      typed: null,
      formula: '',
      toml: '',
      moves: [],
      machine: 1,
    });
    if (typeof typed !== 'string') return;
    for (const text of new Set([formula, play.toml, typed].filter(Boolean))) {
      this.#area.value = text;
      this.#store(false);
    }
    keep(this.#kind, play);
  }
}
