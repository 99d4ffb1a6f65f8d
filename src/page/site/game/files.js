// Opening and sharing: pasted text, files and links.

import { Refusal, ask, explain } from '../api.js';
import { report, showDialog, toast } from '../dialogs.js';
import { button, clickable, counted, fill, html, iconButton } from '../dom.js';
import { codeArea, faultLine, form, submitButton } from '../forms.js';
import { SIDES } from '../words.js';
import { newGame } from './session.js';

/** @import {Opened} from '../types.js' */
/** @import {Saved, Session} from './session.js' */
/** @typedef {(saved: Saved) => unknown} Begin */

const LINK_VERSION = '1';

/** @param {Session} session @param {string} record */
function linkTo(session, record) {
  const at = session.node.address().join('.');
  const query = new URLSearchParams({ v: LINK_VERSION, at, record: record.trim() });
  if (session.match.flipped) query.set('flipped', '1');
  // Chat programs drop a star from the end of a link.
  return `${location.origin}/#${session.start.game}?${String(query).replaceAll('*', '%2A')}`;
}

/** @param {string} query What follows the `?` of a link. @param {Begin} begin */
export async function openLink(query, begin) {
  const fields = new URLSearchParams(query);
  if (fields.get('v') !== LINK_VERSION) {
    throw new Refusal(`this saltus opens links of version ${LINK_VERSION}, and that one is not`);
  }
  const [opened] = await ask('open', new Blob([fields.get('record') ?? '']));
  const at = fields.get('at')?.split('.').filter(Boolean).map(Number) ?? [];
  load(opened, begin, { at, flipped: fields.has('flipped') });
}

/**
 * Opens a position, a link or a file of games.
 * @param {Blob | string} source
 * @param {Begin} begin
 */
export async function open(source, begin) {
  const query = typeof source === 'string' && /^\s*https?:\/\/\S*#\w+\?(\S+)\s*$/.exec(source)?.[1];
  if (query) return openLink(query, begin);
  const games = await ask('open', new Blob([source]));
  if (games.length === 1) load(games[0], begin);
  else askWhichGame(games, begin);
}

/** @param {Opened} opened @param {Begin} begin @param {Partial<Saved>} changes */
function load({ document, fault }, begin, changes = {}) {
  if (!document) throw new Refusal(fault ?? 'that game cannot be read');
  begin(newGame(document, { isStudy: true, ...changes }));
  if (fault) toast(explain(`opened as far as it is legal. The fault is in ${fault}`));
}

/** @param {Opened[]} games @param {Begin} begin */
function askWhichGame(games, begin) {
  const rows = games.map((opened, index) => {
    const { document, fault } = opened;
    const tags = new Map(document?.tags);
    const names = SIDES[document?.start.game ?? 'checkers']
      .flatMap((side) => tags.get(side) || [])
      .join(' – ');
    const about = [names && tags.get('Event'), tags.get('Date'), fault].filter(Boolean).join(' · ');
    const choose = () => {
      dialog.close();
      load(opened, begin);
    };
    return clickable(
      { disabled: !document },
      choose,
      html('span', 'number', String(index + 1)),
      html('span', 'names', names || tags.get('Event') || 'A game', html('small', {}, about)),
      html('b', {}, tags.get('Result')),
    );
  });
  const list = html('div', 'games', ...rows);
  const search = html('input', {
    type: 'search',
    placeholder: 'Search by player or event',
    'aria-label': 'Search',
  });
  search.addEventListener('input', () => {
    fill(
      list,
      ...rows.filter((row) => row.textContent.toLowerCase().includes(search.value.toLowerCase())),
    );
  });
  const dialog = showDialog(`Choose one of ${counted(games.length, 'game')}`, search, list);
}

/** @param {Begin} begin */
export function askWhatToOpen(begin) {
  const text = codeArea('A position, a game or a link', 7);
  text.placeholder = 'Paste a position, a game or a link';
  const picker = html('input', { type: 'file', hidden: true });
  const fault = faultLine();
  const submit = (/** @type {Blob | string} */ source) =>
    open(source, (saved) => {
      dialog.close();
      begin(saved);
    }).then(
      () => dialog.close(),
      (error) => report(error, fault),
    );
  picker.addEventListener('change', () => {
    if (picker.files?.[0]) submit(picker.files[0]);
    picker.value = '';
  });
  const dialog = showDialog(
    'Open',
    form(
      () => submit(text.value),
      text,
      fault,
      picker,
      html(
        'div',
        'pair',
        button('Choose a file', 'open', () => picker.click()),
        submitButton('Open the text'),
      ),
      html('p', 'note', 'You can also paste, or drop a file, anywhere on the page.'),
    ),
  );
}

/** @param {Session} session @param {string} position */
export async function share(session, position) {
  const record = await ask('save', session.file());
  const { game } = session.start;
  showDialog(
    'Share',
    copyable('Link', linkTo(session, record), 1),
    copyable('Position', position, 2),
    copyable('Game', record.trim(), 8),
    html(
      'div',
      'pair',
      button('Save the position', 'save', () =>
        download(`${game}.${game === 'checkers' ? 'fen' : 'txt'}`, `${position}\n`),
      ),
      button('Save the game', 'save', () => download(`${game}.pdn`, record), 'primary'),
    ),
  );
}

/** @param {string} label @param {string} text @param {number} rows */
function copyable(label, text, rows) {
  const area =
    rows > 1 ? codeArea(label, rows) : html('input', { class: 'code', 'aria-label': label });
  [area.value, area.readOnly] = [text, true];
  const copy = async () => {
    await navigator.clipboard.writeText(text);
    toast(`${label} copied.`);
  };
  return html(
    'div',
    'field',
    html('span', 'label', label),
    html('div', 'copyable', area, iconButton(`Copy the ${label.toLowerCase()}`, 'copy', copy)),
  );
}

/** @param {string} name @param {string} text */
function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
  html('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
