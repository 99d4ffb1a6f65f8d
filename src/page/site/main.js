// Shows the view that the address names, and hands it the keyboard, pastes and dropped files.

import { report } from './dialogs.js';
import { fill, iconButton, isTyping } from './dom.js';
import { showHelp, showKeys } from './help.js';
import { open, openLink } from './library/opening.js';
import { storageWarning } from './library/warning.js';
import { keep, recall } from './storage.js';
import { GameView } from './views/game.js';
import { LibraryView } from './views/library.js';
import { PegView } from './views/pegs.js';
import { PuzzleView } from './views/puzzles.js';
import { SatView } from './views/sat.js';

/** @import {Shell, View, ViewName} from './types.js' */

const page = recall('page', { view: /** @type {ViewName} */ ('phutball'), theme: '' });

/** @type {Shell} */
const shell = {
  current: () => page.view,
  showGame(saved, key) {
    views[saved.file.start.game].begin(saved, key);
    showView(saved.file.start.game);
  },
  showText(kind, text, key) {
    showView(kind);
    views[kind].source.take(text, key);
  },
  showCollection(name) {
    views.library.choose(name);
    showView('library');
  },
  forget(keys) {
    for (const each of [views.phutball, views.checkers, views.pegs.source, views.sat.source])
      each.forget(keys);
  },
};

const views = {
  phutball: new GameView('phutball', shell),
  checkers: new GameView('checkers', shell),
  puzzles: new PuzzleView(shell),
  pegs: new PegView(),
  sat: new SatView(),
  library: new LibraryView(shell),
};
/** @type {View | undefined} */
let current;

/** @param {string} name */
function showView(name) {
  page.view = Object.hasOwn(views, name) ? /** @type {ViewName} */ (name) : 'phutball';
  history.replaceState(null, '', `#${page.view}`);
  if (views[page.view] === current) return;
  keep('page', page);
  for (const tab of document.querySelectorAll('nav a')) {
    tab.ariaCurrent = tab.getAttribute('href') === `#${page.view}` ? 'page' : null;
    if (tab.ariaCurrent) document.title = `${tab.textContent} · saltus`;
  }
  current?.leave();
  current = views[page.view];
  fill(document.querySelector('main') ?? document.body, current.element);
  current.enter();
}

async function followAddress() {
  const [name, query] = location.hash.slice(1).split('?');
  try {
    if (query !== undefined) return await openLink(query, shell);
  } catch (error) {
    report(error);
  }
  showView(name || page.view);
}

function switchTheme() {
  const isDark = page.theme
    ? page.theme === 'dark'
    : matchMedia('(prefers-color-scheme: dark)').matches;
  document.documentElement.dataset.theme = page.theme = isDark ? 'light' : 'dark';
  keep('page', page);
}

/** @param {KeyboardEvent} event */
function pressKey(event) {
  const { target } = event;
  if (event.defaultPrevented || event.altKey || !(target instanceof Element)) return;
  if (isTyping(event)) {
    if (event.key === 'Escape' && target instanceof HTMLElement && !target.closest('dialog'))
      target.blur();
    return;
  }
  const isLetter = event.key.length === 1;
  let key = isLetter ? event.key.toLowerCase() : event.key;
  if (event.ctrlKey || event.metaKey) {
    if (key !== 'z' && key !== 'y') return;
    if (event.shiftKey) key = 'y';
  }
  // A control has the keys that work it, and the view has the rest.
  if (
    target.closest(key === 'Enter' ? 'button, a, select' : 'select, [type=radio], [type=range]') &&
    !isLetter
  )
    return;
  const action = key === '?' ? showKeys : current?.keys()[key];
  if (!action) return;
  event.preventDefault();
  action();
}

addEventListener('hashchange', followAddress);
addEventListener('keydown', pressKey);
addEventListener('unhandledrejection', (event) => {
  event.preventDefault();
  report(event.reason);
});
document.addEventListener('paste', (event) => {
  const source = event.clipboardData?.files[0] ?? event.clipboardData?.getData('text');
  if (source && !isTyping(event)) open(source, shell);
});
addEventListener('dragover', (event) => event.preventDefault());
addEventListener('drop', async (event) => {
  const [files, text] = [
    [...(event.dataTransfer?.files ?? [])],
    event.dataTransfer?.getData('text'),
  ];
  if (files.length === 0 && (!text || isTyping(event))) return;
  event.preventDefault();
  document.querySelector('dialog')?.close();
  for (const source of files.length > 0 ? files : [text ?? ''])
    await open(source, shell).catch(report);
});

const tools = [
  iconButton('How to play', 'help', () => showHelp(page.view)),
  iconButton('Keys', 'keys', showKeys),
  iconButton('Light or dark', 'theme', switchTheme),
];
tools[1].classList.add('needs-keyboard');
tools[2].classList.add('theme');
document.querySelector('header')?.append(...tools);
document.querySelector('main')?.before(storageWarning());
document.documentElement.dataset.theme = page.theme;
followAddress();
