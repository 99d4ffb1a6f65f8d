// A position that is being set up. It outlives a reload, and the opening of another game.

import { keep, recall } from '../storage.js';

/** @import {GameName, Picture} from '../types.js' */

export class Draft {
  /** @type {Picture | null} */
  picture = null;
  /** Whether the editor is on the page. */
  isOpen = false;
  #name;

  /** @param {GameName} game */
  constructor(game) {
    this.#name = `${game}-draft`;
    // Versions 1 and 2 kept it with the game.
    const { draft } = recall(game, { draft: null });
    if (draft) this.keep({ picture: draft, isOpen: true });
    else Object.assign(this, recall(this.#name, { picture: null, isOpen: false }));
  }

  /** @param {{picture?: Picture | null, isOpen?: boolean}} changes */
  keep(changes = {}) {
    keep(this.#name, Object.assign(this, changes));
  }
}
