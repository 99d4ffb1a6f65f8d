// The page's policy lets it start a worker only from an address that has been vouched for.

/** @type {any} */
const { trustedTypes } = globalThis;
const policy = trustedTypes?.createPolicy('workers', { createScriptURL: String });

/** @param {string} path From this file. @returns {string} */
export function ownScript(path) {
  const { href } = new URL(path, import.meta.url);
  return policy?.createScriptURL(href) ?? href;
}
