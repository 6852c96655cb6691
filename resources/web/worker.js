// The worker that runtime.js starts. It follows Pyodide's own script, and answers each call in turn.

const scope = /** @type {any} */ (globalThis);
const LIBRARY = "/python";
const TAR_BLOCK = 512;
const EMPTY_ZIP = Uint8Array.of(0x50, 0x4b, 5, 6, ...new Uint8Array(18));

/** @type {Map<string, (bytes: BlobPart) => void>} */
const arrivals = new Map();

/**
 * A file that the page is about to send, inflated as it is read.
 * @param {string} file
 * @param {string} type
 * @returns {Promise<Response>}
 */
async function receive(file, type = "application/x-tar") {
  const bytes = await new Promise((resolve) => arrivals.set(file, resolve));
  const stream = new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "Content-Type": type } });
}

/**
 * Puts the files of a tar archive on Python's path, without copying them.
 * @param {any} FS Emscripten's file system.
 * @param {Uint8Array} tar
 */
function unpack(FS, tar) {
  const decoder = new TextDecoder();
  for (let at = 0; tar[at]; ) {
    const field = (/** @type {number} */ from, /** @type {number} */ to) =>
      decoder.decode(tar.subarray(at + from, at + to)).split("\0")[0];
    const path = `${LIBRARY}/${field(0, 100)}`;
    const size = parseInt(field(124, 136), 8);
    at += TAR_BLOCK;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, tar.subarray(at, at + size), { canOwn: true });
    at += Math.ceil(size / TAR_BLOCK) * TAR_BLOCK;
  }
}

async function startHost() {
  const wasm = receive("pyodide.wasm.gz", "application/wasm");
  const archives = ["stdlib", "numpy", "hatspace", "libraries"].map(
    async (name) => new Uint8Array(await (await receive(`${name}.tar.gz`)).arrayBuffer()),
  );
  // Pyodide asks for these two, and gets them from memory. The real standard library is not zipped.
  scope.fetch = async (/** @type {URL} */ url) => (url.href.endsWith(".wasm") ? wasm : new Response(EMPTY_ZIP));
  // Pyodide only logs a failure to compile, and then waits for ever.
  const refused = new Promise((_, reject) => {
    const instantiate = WebAssembly.instantiateStreaming;
    scope.WebAssembly.instantiateStreaming = (/** @type {Response} */ source, /** @type {any} */ imports) =>
      instantiate(source, imports).catch(reject);
  });
  const loading = scope.loadPyodide({
    indexURL: "file:///",
    createPyodideModule: scope._createPyodideModule,
    lockFileContents: { info: { abi_version: "2026_0" }, packages: {} },
    env: { PYTHONPATH: LIBRARY, PYTHONDONTWRITEBYTECODE: "1" },
    fsInit: (/** @type {any} */ FS) => Promise.all(archives.map(async (tar) => unpack(FS, await tar))),
  });
  const [python] = await Promise.race([Promise.all([loading, ...archives]), refused]);
  return python.runPython(`
import gc
from pyodide.ffi import JsBuffer, to_js

gc.disable()  # Importing makes many objects and little garbage.
from hatspace.web import host
gc.freeze()
gc.enable()

def call(name, *values):
    values = (value.to_bytes() if isinstance(value, JsBuffer) else value for value in values)
    return to_js(getattr(host, name)(*values), create_pyproxies=False)

call`);
}

/** @param {Promise<unknown>} outcome */
function reply(outcome) {
  return outcome.then(
    (result) => scope.postMessage({ result }),
    (error) => scope.postMessage({ error: String(error) }),
  );
}

const host = startHost();
let last = reply(host.then(() => null));
scope.onmessage = (/** @type {MessageEvent} */ { data }) => {
  if (data.file) arrivals.get(data.file)?.(data.bytes);
  else last = reply(last.then(async () => (await host)(data.name, ...data.values)));
};
