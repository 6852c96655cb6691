"""Builds resources/runtime: Pyodide, numpy and the libraries, trimmed, compiled and compressed.

app/hatspace/output/html/runtime.py reads it.
"""

import gzip
import hashlib
import io
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
import tomllib
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from build_backend.fetching import BuildError, Node, fetch_pyodide, fetch_wheels, find_node, run
from build_backend.trimming import trimmed, trimmed_standard_library

ROOT = Path(__file__).resolve().parents[1]
DOWNLOADS = ROOT / "build" / "downloads"
RUNTIME = ROOT / "resources" / "runtime"
Files = dict[str, bytes]


def try_to_build_runtime() -> bool:
    """Only HTML export needs the runtime, so a failure leaves its cause for that to report, and no more."""
    RUNTIME.mkdir(exist_ok=True)
    try:
        files = _runtime()
    except (BuildError, OSError, subprocess.TimeoutExpired) as error:
        print(f"Hatspace: the runtime for HTML export was not built: {error}", file=sys.stderr)
        (RUNTIME / "failure.txt").write_text(str(error), encoding="utf-8")
        return False
    shutil.rmtree(RUNTIME)
    RUNTIME.mkdir()
    for name, data in files.items():
        (RUNTIME / name).write_bytes(data)
    return True


def _runtime() -> Files:
    pins = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["hatspace"]["runtime"]
    DOWNLOADS.mkdir(parents=True, exist_ok=True)
    wheels = {name: _unzipped(path.read_bytes()) for name, path in fetch_wheels(pins, DOWNLOADS).items()}
    node = find_node(pins, DOWNLOADS)
    with tarfile.open(fetch_pyodide(pins, node, DOWNLOADS)) as package:
        pyodide = {
            Path(each.name).name: file.read() for each in package if (file := package.extractfile(each))
        }

    libraries = {name: data for key in wheels if key != "numpy" for name, data in wheels[key].items()}
    archives = {
        "stdlib": trimmed_standard_library(_unzipped(pyodide["python_stdlib.zip"])),
        "numpy": trimmed(wheels["numpy"]),
        "libraries": trimmed(libraries),
    }
    app = ROOT / "app"
    own = {path.relative_to(app).as_posix(): path.read_bytes() for path in app.glob("hatspace/**/*.py")}
    everything = {name: data for files in (own, *archives.values()) for name, data in files.items()}
    bytecode = _compiled(
        {name: everything[name] for name in everything if name.endswith(".py")}, pyodide, node
    )

    # By its source's digest, so that an edit in a clone is never hidden by older bytecode.
    own_bytecode = {
        f"{name}/{hashlib.sha256(source).hexdigest()}": bytecode[name] for name, source in own.items()
    }
    return {
        "pyodide.js.gz": _gzipped(_classic_script(pyodide)),
        "pyodide.wasm.gz": _gzipped(pyodide["pyodide.asm.wasm"]),
        **{f"{name}.tar.gz": _gzipped(_tarred(files, bytecode)) for name, files in archives.items()},
        "licences.txt": _licences(wheels),
        "bytecode.zip": _zipped(own_bytecode),
    }


def _compiled(sources: Files, pyodide: Files, node: Node) -> Files:
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        for name, data in (pyodide | {"sources.zip": _zipped(sources)}).items():
            (folder / name).write_bytes(data)
        run("compiling with Node.js", *node.node, Path(__file__).with_name("compile.mjs"), folder=folder)
        return _unzipped((folder / "bytecode.zip").read_bytes())


def _classic_script(pyodide: Files) -> bytes:
    """Pyodide's two scripts as one classic script: Chromium starts no module worker from a file on disk."""
    core = pyodide["pyodide.asm.mjs"].replace(b"import.meta.url", b"location.href")
    loader = pyodide["pyodide.js"].partition(b"//# sourceMappingURL")[0]
    # Pyodide knows a classic worker by this function, and refuses it since it could not import its core.
    prelude = b'"use strict";globalThis.importScripts=undefined;\n'
    return prelude + loader + core.replace(b"export default _createPyodideModule;", b"")


def _licences(wheels: dict[str, Files]) -> bytes:
    return b"".join(
        f"== {package}: {name.partition('.dist-info/')[2].removeprefix('licenses/')} ==\n\n".encode()
        + text.strip()
        + b"\n\n"
        for package, files in wheels.items()
        for name, text in files.items()
        if re.search(r"\.dist-info/.*(LICENSE|COPYING)", name)
    )


def _unzipped(data: bytes) -> Files:
    with ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def _zipped(files: Files) -> bytes:
    buffer = io.BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def _tarred(files: Files, bytecode: Files) -> bytes:
    """The files, with bytecode in place of each source."""
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for name in sorted(files):
            entry, data = tarfile.TarInfo(name + "c" * (name in bytecode)), bytecode.get(name, files[name])
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    return buffer.getvalue()


def _gzipped(data: bytes) -> bytes:
    return gzip.compress(data, mtime=0)
