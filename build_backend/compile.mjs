// Runs in a folder with Pyodide's files, and turns sources.zip into bytecode.zip: only Pyodide's own version
// of Python writes bytecode that it can read.
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const { loadPyodide } = await import(pathToFileURL("pyodide.mjs").href);
// Without the columns of each instruction, which only underline a traceback.
const python = await loadPyodide({ indexURL: process.cwd(), env: { PYTHONNODEBUGRANGES: "1" } });
python.FS.writeFile("sources.zip", readFileSync("sources.zip"));
python.runPython(readFileSync(new URL("bytecode.py", import.meta.url), "utf8"));
writeFileSync("bytecode.zip", python.FS.readFile("bytecode.zip"));
