// Takes pasted text, files and links into the library, and shows them.

import { Refusal, ask, explain } from '../api.js';
import { report, showDialog, toast } from '../dialogs.js';
import { button, counted, html } from '../dom.js';
import { codeArea, faultLine, form, submitButton } from '../forms.js';
import { readLink } from '../game/links.js';
import { Session, newGame } from '../game/session.js';
import { OWN, volumes } from './rows.js';
import { add, list } from './store.js';

/** @import {Saved} from '../game/session.js' */
/** @import {GameFile, Listing, Shell} from '../types.js' */
/** @import {Row} from './rows.js' */

const MAX_MEGABYTES = 64;

/**
 * Opens a position, a link, a file of games, a peg game or a formula.
 * @param {File | string} source
 * @param {Shell} shell
 */
export async function open(source, shell) {
  const query = typeof source === 'string' && /^\s*https?:\/\/\S*#\w+\?(\S*)\s*$/.exec(source)?.[1];
  if (query) return openLink(query, shell);
  const file = typeof source === 'string' ? new File([source], 'Pasted games') : source;
  if (file.size > MAX_MEGABYTES << 20)
    throw new Refusal(`that is too large: the board takes up to ${MAX_MEGABYTES} MB`);
  /** @type {Listing[][]} */
  const parts = [];
  const { view, text, fault } = await ask('open', file, undefined, ({ games }) => {
    if (games?.length) parts.push(games);
    if (parts.length > 1)
      toast(`Reading ${counted(parts.flat().length, 'game')}…`, { topic: 'file' });
  });
  // A text that could be either, or is faulty, is for the view that it was given to.
  const here = shell.current();
  if (text !== null && (view === here || (fault && !view)) && (here === 'pegs' || here === 'sat'))
    return shell.showText(here, text);
  if (text !== null && fault && view) return shell.showText(view, text);
  if (fault) throw new Refusal(fault);
  if (parts.flat().length > 1) return shell.showCollection(await addCollection(file.name, parts));
  await openListing(parts[0][0], shell);
}

/**
 * Gives the collection's name. A file that is there already is not added again.
 * @param {string} wanted
 * @param {Listing[][]} parts
 */
async function addCollection(wanted, parts) {
  const held = Map.groupBy(await volumes(), ([, { collection }]) => collection);
  const games = parts.flat();
  for (const [name, its] of held) {
    const old = its.flatMap(([, volume]) => volume.games);
    if (old.length === games.length && old.every(({ text }, at) => text === games[at].text)) {
      toast(`Those games are in the library already.`, { topic: 'file' });
      return name;
    }
  }
  let [collection, number] = [wanted, 0];
  for (let copy = 2; held.has(collection) || Object.values(OWN).includes(collection); copy++)
    collection = `${wanted} (${copy})`;
  for (const part of parts)
    add({ kind: 'volume', collection, games: part.map((game) => ({ ...game, number: ++number })) });
  const faulty = games.filter(({ fault }) => fault).length;
  const doubt = faulty > 0 ? `, ${faulty} with a fault` : '';
  toast(`Added ${counted(games.length, 'game')}${doubt}.`, { topic: 'file' });
  return collection;
}

/** @param {string} query What follows the `?` of a link. @param {Shell} shell */
export async function openLink(query, shell) {
  const { record, isCutShort, place } = readLink(query);
  const cut = 'the link seems to be cut short';
  const { document, fault } = await ask('read', new Blob([record])).catch((error) => {
    throw isCutShort && error instanceof Refusal ? new Refusal(`${cut}, before any game`) : error;
  });
  if (isCutShort) {
    // The library's copy must not pass for the whole game.
    document.tags = document.tags.filter(([name]) => name !== 'Result' && name !== 'Termination');
    (document.line.plies.at(-1)?.notes ?? document.line.comments).push(explain(`${cut} here`));
  }
  await openFile(document, shell, place);
  if (isCutShort) toast(explain(`${cut}, so moves may be missing`), { isLasting: true });
  else tellOf(fault);
}

/** @param {Row} row @param {Shell} shell @param {Partial<Saved>} place */
export async function openRow({ key, item, listing }, shell, place = {}) {
  if (item.kind === 'game') {
    const isPaused = item.saved.clock !== null && !item.saved.isRecord;
    shell.showGame({ ...item.saved, isPaused, ...place }, key);
  } else if (item.kind !== 'volume') {
    shell.showText(item.kind, item.text, key);
  } else if (listing) {
    await openListing(listing, shell, { collection: item.collection, ...place });
  }
}

/** @param {Listing} listing @param {Shell} shell @param {Partial<Saved>} changes */
async function openListing({ text, fault }, shell, changes = {}) {
  await openFile((await ask('read', new Blob([text]))).document, shell, changes);
  tellOf(fault);
}

/** @param {string | null} fault */
function tellOf(fault) {
  if (fault)
    toast(explain(`opened as far as it is sound. The fault is in ${fault}`), { isLasting: true });
}

/**
 * A game that was opened before comes back with the moves that were tried in it.
 * @param {GameFile} file
 * @param {Shell} shell
 * @param {Partial<Saved>} changes
 */
export async function openFile(file, shell, changes = {}) {
  const { plies, comments } = file.line;
  const isRecord =
    plies.length + comments.length > 0 || file.tags.some(([, value]) => value !== '*');
  const fresh = new Session(newGame(file, { isRecord })).save();
  const text = JSON.stringify(fresh.file);
  const [key, twin] =
    (await list('game')).find(
      ([, { saved }]) => saved.isRecord === isRecord && JSON.stringify(saved.file) === text,
    ) ?? [];
  shell.showGame({ ...(twin?.saved ?? fresh), ...changes }, key);
}

/** @param {Shell} shell */
export function askWhatToOpen(shell) {
  const text = codeArea('A position, a game or a link', 7);
  text.placeholder = 'Paste a position, games, a link, a peg game or a formula';
  const picker = html('input', { type: 'file', hidden: true });
  const fault = faultLine();
  const submit = (/** @type {File | string} */ source) =>
    open(source, shell).then(
      () => dialog.close(),
      (error) => report(error, fault),
    );
  picker.addEventListener('change', () => {
    if (picker.files?.[0]) submit(picker.files[0]);
    picker.value = '';
  });
  const choose = button('Choose a file', 'open', () => picker.click());
  const dialog = showDialog(
    'Open',
    form(
      () => submit(text.value),
      text,
      fault,
      picker,
      html('div', 'pair', choose, submitButton('Open the text')),
      html('p', 'note', 'You can also paste, or drop a file, anywhere on the page.'),
    ),
  );
}
