// Runs in a folder with Pyodide's files, and turns sources.zip into bytecode.zip: only Pyodide's own version
// of Python writes bytecode that it can read.
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const { loadPyodide } = await import(pathToFileURL("pyodide.mjs").href);
// Without the columns of each instruction, which only underline a traceback.
const python = await loadPyodide({ indexURL: process.cwd(), env: { PYTHONNODEBUGRANGES: "1" } });
python.FS.writeFile("sources.zip", readFileSync("sources.zip"));
python.runPython(`
import marshal
from importlib.util import MAGIC_NUMBER
from zipfile import ZipFile

with ZipFile("sources.zip") as sources, ZipFile("bytecode.zip", "w") as bytecode:
    for name in sources.namelist():
        # Pyodide reads its own docstrings as it starts.
        level = 0 if name.startswith("_pyodide/") else 2
        code = compile(sources.read(name), name, "exec", dont_inherit=True, optimize=level)
        bytecode.writestr(name, MAGIC_NUMBER + bytes(12) + marshal.dumps(code))
`);
writeFileSync("bytecode.zip", python.FS.readFile("bytecode.zip"));
