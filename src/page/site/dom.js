// Builds elements. Strings only ever become text nodes, so names and comments stay text.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */

/**
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes | string} attributes A string is the class.
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  const named = typeof attributes === 'string' ? { class: attributes || undefined } : attributes;
  for (const [name, value] of Object.entries(named)) {
    if (value === undefined || value === false) continue;
    element.setAttribute(name, value === true ? '' : String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes | string} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes | string} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

/** @param {string} name */
export function icon(name) {
  const attributes = { class: 'icon', viewBox: '0 0 24 24', 'aria-hidden': 'true' };
  return svg('svg', attributes, svg('use', { href: `#icon-${name}` }));
}

/**
 * A piece on its own.
 * @param {string} kind
 */
export function sprite(kind) {
  const attributes = { class: 'sprite', viewBox: '-50 -50 100 104', 'aria-hidden': 'true' };
  return svg('svg', attributes, svg('use', { href: `#${kind}` }));
}

/**
 * @param {Attributes | string} attributes
 * @param {() => unknown} action
 * @param {Child[]} children
 */
export function clickable(attributes, action, ...children) {
  const element = html('button', attributes, ...children);
  element.type = 'button';
  element.addEventListener('click', () => action());
  return element;
}

/**
 * @param {string} label
 * @param {string | null} iconName
 * @param {() => unknown} action
 * @param {string} style
 */
export function button(label, iconName, action, style = '') {
  return clickable(`button ${style}`, action, iconName && icon(iconName), html('span', {}, label));
}

/**
 * @param {string} label
 * @param {string} iconName
 * @param {() => unknown} action
 */
export function iconButton(label, iconName, action) {
  return clickable({ class: 'tool', title: label, 'aria-label': label }, action, icon(iconName));
}

/**
 * Whether the keyboard belongs to a text field or a dialog just now.
 * @param {Event} event
 */
export function isTyping(event) {
  const fields = 'input:not([type=checkbox], [type=radio], [type=range]), textarea';
  const inField = event.target instanceof Element && event.target.closest(fields) !== null;
  return inField || document.querySelector('dialog[open]') !== null;
}

/** @param {number} count @param {string} noun @param {string} nouns */
export function counted(count, noun, nouns = `${noun}s`) {
  return `${count.toLocaleString('en')} ${count === 1 ? noun : nouns}`;
}

/**
 * A time for an animation, which is none for those who asked for less motion.
 * @param {number} ms
 */
export function motionTime(ms) {
  return matchMedia('(prefers-reduced-motion: reduce)').matches ? 0 : ms;
}
