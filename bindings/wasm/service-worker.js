// Serves saltus from a cache. Each version has a folder and a cache of its own, so no page ever
// mixes two. The user's games are not in any cache.

// The build script fills these in.
const VERSION = '';
const FILES = [''];

const site = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = site.registration;
const CACHE = `saltus ${scope}${VERSION}/`;

/** Other sites may share this origin, and so its caches. @param {string} name */
function isOlder(name) {
  return name !== CACHE && name.replace(/v-\w+\/$/, '') === `saltus ${scope}`;
}

async function deleteUnusedVersions() {
  // While another version is being installed, it is this one that is old.
  if (site.registration.installing || site.registration.waiting) return;
  for (const name of (await caches.keys()).filter(isOlder)) {
    await navigator.locks.request(
      name,
      { ifAvailable: true },
      (lock) => lock && caches.delete(name),
    );
  }
}

/** All the files arrive, or the old version stays. */
async function install() {
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES.map((file) => `${VERSION}/${file}`));
  await site.skipWaiting();
}

async function activate() {
  await site.clients.claim();
  for (const page of await site.clients.matchAll()) page.postMessage(CACHE);
}

site.addEventListener('install', (event) => event.waitUntil(install()));
site.addEventListener('activate', (event) => event.waitUntil(activate()));
site.addEventListener('fetch', (event) => {
  const [address] = event.request.url.split(/[?#]/);
  const isFront = address === scope || address === `${scope}index.html`;
  if (isFront) event.waitUntil(deleteUnusedVersions());
  const kept = isFront ? `${scope}${VERSION}/front.html` : address;
  if (!kept.startsWith(`${scope}v-`)) return;
  event.respondWith(
    caches.match(kept).then((found) => {
      if (!found) return fetch(event.request);
      // Some hosts redirect to a name without `.html`, and a page cannot come from such a response.
      return isFront ? new Response(found.body, found) : found;
    }),
  );
});
