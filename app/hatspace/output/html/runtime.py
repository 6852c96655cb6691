"""The Python that a page carries: the runtime that build_backend/ made at install, and our own modules.

resources/web/runtime.js starts it. The page's content security policy must allow `script-src
'wasm-unsafe-eval'` and `worker-src blob:`; it needs no `connect-src` and no `'unsafe-eval'`.
"""

import gzip
import hashlib
import io
import sys
import tarfile
from collections.abc import Iterator
from importlib import resources
from pathlib import Path
from zipfile import ZipFile

from hatspace.errors import InputError

RESOURCES = Path(str(resources.files("hatspace.resources") / "icon.svg")).parent
PACKAGE = Path(__file__).parents[2]
BUILT = RESOURCES / "runtime"
_READY_MADE = "pyodide.wasm.gz", "stdlib.tar.gz", "numpy.tar.gz", "libraries.tar.gz"
_PACKAGES = "controller", "drawing", "figures", "lesson", "maths", "tasks", "web", "tables/cells"
_LICENCES = "README", "pyodide", "python", "others"
_MODULES = "errors", *(f"tables/{name}" for name in ("__init__", "choose", "problems", "source", "wording"))


def runtime_files() -> dict[str, bytes]:
    """The files that `startPython` reads, by name. They are compressed, and the same for every lesson."""
    require_runtime()
    worker = gzip.decompress((BUILT / "pyodide.js.gz").read_bytes())
    worker += b"\n" + (RESOURCES / "web" / "worker.js").read_bytes()
    return {
        "worker.js.gz": gzip.compress(worker, 6, mtime=0),
        **{name: (BUILT / name).read_bytes() for name in _READY_MADE},
        "hatspace.tar.gz": gzip.compress(_own_archive(), 6, mtime=0),
    }


def licences() -> str:
    """The licences of all that the runtime embeds, as plain text."""
    require_runtime()
    paths = [*(RESOURCES / "licences" / f"{name}.txt" for name in _LICENCES), BUILT / "licences.txt"]
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)


def require_runtime() -> None:
    """Raises InputError if the install could not build the runtime."""
    if (BUILT / "bytecode.zip").exists():
        return
    failure = BUILT / "failure.txt"
    cause = f" ({failure.read_text(encoding='utf-8')})" if failure.exists() else ""
    raise InputError(
        f"a web page needs Pyodide, which was not fetched when Hatspace was installed{cause}. "
        f"With a network, {_cure()}"
    )


def _cure() -> str:
    root = RESOURCES.parent
    if (root / "build_backend").exists():
        return f'run "{sys.executable}" -m pip install --editable "{root}"'
    return "install Hatspace again from its source, with pip's --force-reinstall --no-cache-dir"


def _own_archive() -> bytes:
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for name, data in _own_files():
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    return buffer.getvalue()


def _own_files() -> Iterator[tuple[str, bytes]]:
    """Each module as bytecode; or as source, which starts slower, if it has changed since the install."""
    paths = [PACKAGE / f"{name}.py" for name in _MODULES]
    paths += (path for name in _PACKAGES for path in (PACKAGE / name).rglob("*.py"))
    with ZipFile(BUILT / "bytecode.zip") as bytecode:
        compiled = set(bytecode.namelist())
        for path in sorted(paths):
            name, source = f"hatspace/{path.relative_to(PACKAGE).as_posix()}", path.read_bytes()
            key = f"{name}/{hashlib.sha256(source).hexdigest()}"
            yield (name + "c", bytecode.read(key)) if key in compiled else (name, source)
    yield "hatspace/__init__.py", b""  # Ours is the interface for programs on the desktop.
