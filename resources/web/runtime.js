// Starts Python in a worker, so that neither its start nor its work holds up the page.

/** @typedef {string | number | boolean | Uint8Array} Argument */
/** @typedef {{call(name: string, ...values: Argument[]): Promise<any>}} Python */

/** The worker unpacks them in this order. */
const RUNTIME_FILES = ["pyodide.wasm.gz", "stdlib.tar.gz", "numpy.tar.gz", "hatspace.tar.gz", "libraries.tar.gz"];

/**
 * Resolves when `hatspace.web.host` is imported. `call` runs one of its functions, after those called before.
 * A tuple comes back as an array, and bytes as a Uint8Array.
 * @param {(name: string) => Uint8Array | Promise<Uint8Array>} readFile Gives a file of `runtime_files()`.
 * @returns {Promise<Python>}
 */
export async function startPython(readFile) {
  const compressed = new Blob([/** @type {BlobPart} */ (await readFile("worker.js.gz"))]);
  const script = new Response(compressed.stream().pipeThrough(new DecompressionStream("gzip")), {
    headers: { "Content-Type": "text/javascript" },
  });
  const worker = new Worker(URL.createObjectURL(await script.blob()));

  /** @type {{resolve(result: any): void, reject(error: Error): void}[]} */
  const waiting = [];
  const answer = () => new Promise((resolve, reject) => waiting.push({ resolve, reject }));
  worker.onmessage = ({ data }) => {
    if ("error" in data) waiting.shift()?.reject(new Error(data.error));
    else waiting.shift()?.resolve(data.result);
  };
  worker.onerror = (event) => {
    for (const each of waiting.splice(0)) each.reject(new Error(event.message || "The worker did not start"));
  };

  const send = async (/** @type {string} */ file) => worker.postMessage({ file, bytes: await readFile(file) });
  try {
    await Promise.all([answer(), ...RUNTIME_FILES.map(send)]);
  } catch (error) {
    worker.terminate();
    throw error;
  }
  return {
    call(name, ...values) {
      worker.postMessage({ name, values });
      return answer();
    },
  };
}
