// Shows the view that the address names, and hands it the keyboard, pastes and dropped files.

import { report } from './dialogs.js';
import { fill, iconButton, isTyping } from './dom.js';
import { open, openLink } from './game/files.js';
import { showKeys } from './game/help.js';
import { keep, recall } from './storage.js';
import { GameView } from './views/game.js';
import { PegView } from './views/pegs.js';
import { PuzzleView } from './views/puzzles.js';
import { SatView } from './views/sat.js';

/** @import {View} from './types.js' */
/** @import {Saved} from './game/session.js' */

const page = recall('page', { view: 'phutball', theme: '' });
const games = {
  phutball: new GameView('phutball', openGame),
  checkers: new GameView('checkers', openGame),
};
/** @type {Map<string, View>} */
const views = new Map(
  Object.entries({
    ...games,
    puzzles: new PuzzleView(openGame),
    pegs: new PegView(),
    sat: new SatView(),
  }),
);
/** @type {View | undefined} */
let current;

/** @param {string} name */
function showView(name) {
  page.view = views.has(name) ? name : 'phutball';
  history.replaceState(null, '', `#${page.view}`);
  const view = views.get(page.view);
  if (view === current) return;
  keep('page', page);
  for (const tab of document.querySelectorAll('nav a')) {
    tab.ariaCurrent = tab.getAttribute('href') === `#${page.view}` ? 'page' : null;
    if (tab.ariaCurrent) document.title = `${tab.textContent} · saltus`;
  }
  current?.leave();
  current = view;
  fill(document.querySelector('main') ?? document.body, view?.element);
  view?.enter();
}

/** @param {Saved} saved */
function openGame(saved) {
  games[saved.file.start.game].begin(saved);
  showView(saved.file.start.game);
}

async function followAddress() {
  const [name, query] = location.hash.slice(1).split('?');
  try {
    if (query) return await openLink(query, openGame);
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
  if (event.defaultPrevented || event.altKey || isTyping(event)) return;
  let key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (event.ctrlKey || event.metaKey) {
    if (key !== 'z' && key !== 'y') return;
    if (event.shiftKey) key = 'y';
  }
  if (key === 'Enter' && event.target instanceof Element && event.target.closest('button, a'))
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
  if (source && !isTyping(event)) open(source, openGame);
});
addEventListener('dragover', (event) => event.preventDefault());
addEventListener('drop', (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  document.querySelector('dialog')?.close();
  open(file, openGame);
});

const keysButton = iconButton('Keys', 'keys', showKeys);
keysButton.classList.add('needs-keyboard');
document
  .querySelector('header')
  ?.append(keysButton, iconButton('Light or dark', 'theme', switchTheme));
document.documentElement.dataset.theme = page.theme;
followAddress();
