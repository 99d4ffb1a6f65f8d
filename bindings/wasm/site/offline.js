// Keeps the site for use offline, and says when a new version has arrived.

import { toast } from '../dialogs.js';
import { CACHE, start } from './pool.js';
import { ownScript } from './scripts.js';

async function install() {
  const { serviceWorker, locks } = navigator;
  // An open page may yet start a worker, so its version is not deleted while it holds this.
  locks.request(CACHE, { mode: 'shared' }, () => new Promise(() => {}));
  serviceWorker.onmessage = ({ data: newest }) => {
    if (newest !== CACHE)
      toast('A new version is ready.', { offer: ['Reload', () => location.reload()] });
  };
  // By then the browser has the largest file, and need not download it twice.
  await start();
  const registration = await serviceWorker.register(ownScript('../../service-worker.js'));
  // An installed app may never be loaded afresh, which is when a browser looks for a new version.
  document.addEventListener('visibilitychange', () => {
    if (!document.hidden && navigator.onLine) registration.update().catch(() => {});
  });
}

// Without HTTPS, or in some private windows, the board works only online.
if (navigator.serviceWorker) install().catch((error) => console.warn('Not kept offline.', error));
