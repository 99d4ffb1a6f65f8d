// Sees that a click reaches the button that it was meant for, on a page that changes by itself.

import { fill } from './dom.js';

/** @import {Child} from './dom.js' */

/** @type {Element | null} The button that a pointer is holding down. */
let pressed = null;
/** @type {Map<Element, Child[]>} What waits for it to be let go. */
const waiting = new Map();
/** @type {{element: Element, place: number} | null} The focus, until a button can take it again. */
let focus = null;
let lastClicked = '';

/**
 * `fill`, for an element with buttons: a press on one is not lost, and nor is the focus.
 * @param {Element} element
 * @param {Child[]} children
 */
export function refill(element, ...children) {
  if (element.contains(pressed)) return void waiting.set(element, children);
  const buttons = () => [...element.querySelectorAll('button')];
  const place = buttons().findIndex((button) => button === document.activeElement);
  if (place >= 0) focus = { element, place };
  fill(element, ...children);
  if (focus?.element === element && document.activeElement === document.body)
    buttons()[focus.place]?.focus({ preventScroll: true });
}

function release() {
  pressed = null;
  for (const [element, children] of waiting) refill(element, ...children);
  waiting.clear();
}

/** @param {Event} event */
function buttonOf({ target }) {
  return target instanceof Element ? target.closest('button') : null;
}

/**
 * The second half of a double click is not for a button that the first half brought there.
 * @param {MouseEvent} event
 */
function click(event) {
  const button = buttonOf(event);
  const name = button?.ariaLabel ?? button?.textContent ?? '';
  if (button && event.detail > 1 && name !== lastClicked) {
    event.stopPropagation();
    event.preventDefault();
  } else {
    lastClicked = name;
  }
  release();
}

addEventListener('pointerdown', (event) => ([pressed, focus] = [buttonOf(event), null]), true);
addEventListener('focusin', () => (focus = null));
addEventListener('click', click, true);
for (const type of ['pointerup', 'pointercancel'])
  addEventListener(type, () => setTimeout(release));
