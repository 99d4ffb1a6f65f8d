// Carries a request to the handlers over HTTP. The static site has a file of its own in this place.

/**
 * The lines of the reply. Aborting stops the search.
 * @param {string} route
 * @param {string | Blob} body
 * @param {AbortSignal} [signal]
 * @returns {AsyncGenerator<string>}
 */
export async function* send(route, body, signal) {
  try {
    const response = await fetch(`page/${route}`, { method: 'POST', body, signal });
    const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
    let rest = '';
    for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
      const complete = (rest + chunk.value).split('\n');
      rest = complete.pop() ?? '';
      yield* complete;
    }
    if (rest) yield rest;
  } catch (cause) {
    signal?.throwIfAborted();
    throw new Error('the server does not answer: is `saltus serve` still running?', { cause });
  }
}
