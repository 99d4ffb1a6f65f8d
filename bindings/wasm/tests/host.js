// A static host that does as little as any may: a path of its own, and no header but a few types.

import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';

const PATH = '/some one/saltus/';
const TYPES = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
};

/** Serves `folder`, or whichever is assigned later. With none, it drops every connection. */
export async function host(folder) {
  const server = createServer(async (request, response) => {
    if (!site.folder) return response.destroy();
    const path = decodeURIComponent(request.url.split('?')[0]).replace(/\/$/, '/index.html');
    const contents =
      // The browser tests wait at this address between their scenes.
      path === `${PATH}icon.svg` || path === '/favicon.ico'
        ? '<svg xmlns="http://www.w3.org/2000/svg"/>'
        : path.startsWith(PATH) &&
          (await readFile(join(site.folder, path.slice(PATH.length))).catch(() => null));
    if (!contents) site.missed.push(path);
    const type = TYPES[extname(path)] ?? 'application/octet-stream';
    response.writeHead(contents ? 200 : 404, { 'content-type': type }).end(contents || 'Not found');
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const url = encodeURI(`http://127.0.0.1:${server.address().port}${PATH}`);
  const site = { folder, url, missed: [] };
  return site;
}
