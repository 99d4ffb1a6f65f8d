// The dialogs that give out a game: as a link, as text, as a file or as a picture.

import { Latest, ask } from '../api.js';
import { showDialog, toast } from '../dialogs.js';
import { button, html, iconButton } from '../dom.js';
import { download, fileName } from '../download.js';
import { checkbox, codeArea, field } from '../forms.js';
import { describeGame } from '../library/rows.js';
import { writeLink } from './links.js';
import { MoveNode } from './tree.js';

/** @import {Game} from '../types.js' */
/** @import {Session} from './session.js' */

/** @param {Session} session @param {string} position */
export async function share(session, position) {
  const [file, game, { flipped }] = [session.fileWithTries(), session.game(), session.match];
  const record = await ask('save', file);
  const kind = file.start.game;
  const at = MoveNode.fromLine(file.line).locate(game.moves)?.address() ?? [];
  const { title, facts } = describeGame(kind, file.tags);
  const name = [title, ...facts, ...session.mainLine().slice(0, facts.length > 1 ? 0 : 3)].join(
    ' ',
  );
  const here = (/** @type {string} */ extension) =>
    fileName(`ply ${game.moves.length} ${name}`, extension);
  const savePosition = () => download(here(kind === 'checkers' ? 'fen' : 'txt'), `${position}\n`);
  const draw = () => {
    dialog.close();
    askForPicture(game, flipped, here('svg'));
  };
  const dialog = showDialog(
    'Share',
    copyable('Link', writeLink(kind, record, { at, flipped }), 1),
    copyable('Position', position, 2),
    copyable('Game', record.trim(), 7),
    session.root.tries().length > 0 &&
      html('p', 'note', 'The moves that you tried are variations.'),
    html(
      'div',
      'pair',
      button('Picture', 'picture', draw),
      button('Save the position', 'save', savePosition),
    ),
    button('Save the game', 'save', () => download(fileName(name, 'pdn'), record), 'primary'),
  );
}

/** @param {string} label @param {string} text @param {number} rows */
function copyable(label, text, rows) {
  const area =
    rows > 1 ? codeArea(label, rows) : html('input', { class: 'code', 'aria-label': label });
  [area.value, area.readOnly] = [text, true];
  const copy = async () => {
    area.select();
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

/** @param {Game} game @param {boolean} flipped @param {string} name */
function askForPicture(game, flipped, name) {
  const style = { flipped, caption: '', monochrome: false };
  const [preview, drawing] = [html('img', { class: 'preview', alt: 'The picture' }), new Latest()];
  const redraw = async (/** @type {Partial<typeof style>} */ changes) => {
    Object.assign(style, changes);
    const picture = await ask('picture', { game, style }, drawing.restart());
    URL.revokeObjectURL(preview.src);
    preview.src = URL.createObjectURL(new Blob([picture], { type: 'image/svg+xml' }));
  };
  const caption = html('input');
  caption.addEventListener('input', () => redraw({ caption: caption.value }));
  const save = async () => download(name, await ask('picture', { game, style }));
  showDialog(
    'Picture',
    preview,
    field('Caption', caption),
    html(
      'div',
      'pair',
      checkbox('Flipped', flipped, (flipped) => redraw({ flipped })),
      checkbox('Black and white', false, (monochrome) => redraw({ monochrome })),
    ),
    button('Save the picture', 'save', save, 'primary'),
  );
  redraw({});
}
