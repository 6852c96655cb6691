// Runs a page's worker under Node.js, on the files in the current folder, and makes the calls of calls.json.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { runInThisContext } from "node:vm";
import { gunzipSync } from "node:zlib";

const node = process;
const calls = JSON.parse(readFileSync("calls.json", "utf8"));
const results = [];

await new Response("").text(); // Node loads this class when it is first used, and needs `process` then.
Object.assign(globalThis, {
  process: undefined,
  self: globalThis,
  location: new URL("blob:null/worker"),
  WorkerGlobalScope: Object,
  postMessage(message) {
    if ("error" in message) {
      console.error(message.error);
      node.exit(1);
    }
    if (results.push(message.result) <= calls.length) return;
    writeFileSync("results.json", JSON.stringify(results.slice(1)));
    node.exit(0);
  },
});
runInThisContext(gunzipSync(readFileSync("worker.js.gz")).toString());
for (const file of readdirSync(".")) onmessage({ data: { file, bytes: readFileSync(file) } });
for (const [name, ...values] of calls) onmessage({ data: { name, values } });
