// Stays on the page for as long as the browser refuses to store something.

import { button, counted, html } from '../dom.js';
import { exportRows, rowsOf } from './rows.js';
import { refused, retry, watch } from './store.js';

export function storageWarning() {
  const rows = () => refused().flatMap(rowsOf);
  const words = html('p');
  const element = html(
    'div',
    { class: 'storage-warning', role: 'alert', hidden: true },
    words,
    button('Save the file', 'save', () => exportRows(rows(), 'unstored games'), 'danger'),
    button('Try to store again', null, retry),
  );
  watch(() => {
    const count = rows().length;
    element.hidden = count === 0;
    words.textContent = `The browser refuses to store more, so ${counted(count, 'item')} of your
      library may be lost when this tab closes. Save the file, or delete what you can spare.`;
  });
  return element;
}
