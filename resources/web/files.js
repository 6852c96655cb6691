/** The files that the page carries in base64, or shares with others through a script beside it. */

/** Calls `check` as more of the page is parsed, and once more at its end, or until it returns true. */
export function whileParsing(/** @type {(ended: boolean) => boolean} */ check) {
  const stop = new AbortController();
  const observer = new MutationObserver(look);
  function look() {
    const ended = document.readyState !== "loading";
    if (!check(ended) && !ended) return;
    observer.disconnect();
    stop.abort();
  }
  observer.observe(document.body, { childList: true, subtree: true });
  document.addEventListener("readystatechange", look, { signal: stop.signal });
  look();
}

/** @returns {Promise<Uint8Array>} A file, as soon as the parser is past it. */
export async function readFile(/** @type {string} */ name) {
  /** @type {string} */
  const text = await new Promise((resolve, reject) =>
    whileParsing((ended) => {
      const element = document.querySelector(`script[data-file="${name}"]`);
      const found = element?.nextSibling ? element.textContent : /** @type {any} */ (globalThis).hatspaceFiles?.[name];
      if (found) resolve(found);
      else if (ended) reject(new Error("A part of the page is missing: it was cut short, or its runtime is not beside it"));
      return Boolean(found);
    }),
  );
  return decoded(text);
}

/** @returns {Uint8Array} */
function decoded(/** @type {string} */ base64) {
  if ("fromBase64" in Uint8Array) return /** @type {any} */ (Uint8Array).fromBase64(base64);
  const letters = atob(base64);
  const bytes = new globalThis.Uint8Array(letters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
  return bytes;
}
