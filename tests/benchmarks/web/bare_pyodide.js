// The floor: Pyodide as it is published, with numpy, and nothing of ours.
import { loadPyodide } from "./pyodide.mjs";

const wheel = fetch("numpy.whl").then((response) => response.arrayBuffer());
const python = await loadPyodide();
python.unpackArchive(await wheel, "wheel");
python.runPython("import numpy");
document.documentElement.dataset.state = "live";
