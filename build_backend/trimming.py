"""Which files of the standard library and of the wheels a page carries.

tests/output/test_runtime.py fails if a figure needs a module that is left out here.
"""

import re

_STANDARD_LIBRARY = """
    __future__ _ast_unparse _collections_abc _colorize _compat_pickle _opcode_metadata _py_warnings _pyodide
    _sitebuiltins _ssl _strptime _weakrefset abc annotationlib ast asyncio base64 bisect bz2 calendar codecs
    codeop collections compression concurrent contextlib contextvars copy copyreg csv ctypes dataclasses
    datetime decimal dis encodings enum fnmatch fractions functools genericpath glob gzip hashlib heapq hmac
    html importlib inspect io ipaddress json keyword linecache locale logging lzma ntpath numbers opcode
    operator os pathlib pickle platform posixpath pyodide queue random re reprlib secrets selectors shutil
    signal site socket ssl stat statistics string struct subprocess sysconfig tempfile textwrap threading
    token tokenize traceback types typing urllib warnings weakref xml zipfile zipimport
"""
_UNUSED = re.compile(
    r"""
    encodings/(?!(__init__|aliases|ascii|cp437|latin_1|(raw_)?unicode_escape|utf_\w+)\.py)
    | (ctypes/macholib|concurrent/interpreters|importlib/metadata|xml/dom|pyodide/http)/
    | concurrent/futures/(process|interpreter) | asyncio/(windows_|proactor_|tools|__main__)
    | logging/(config|handlers) | urllib/(request|robotparser) | html/parser
    | numpy/(_pyinstaller|char|core|ctypeslib|doc|f2py|fft|polynomial|random/_examples|rec|testing)/
    | numpy/(conftest|matlib|lib/recfunctions|lib/user_array|linalg/lapack_lite|_core/(defchararray|_simd))
    | .*/tests/ | .*_tests\.cpython | markdown_it/cli/
    | numpy/random/(mtrand|_mt19937|_philox|_sfc64|_pickle)
    """,
    re.VERBOSE,
)
_DATA = ("latex2mathml/unimathsymbols.txt",)
_RANDOM = b"""
from ._generator import Generator, default_rng
from ._pcg64 import PCG64
from .bit_generator import BitGenerator, SeedSequence
class RandomState: "default_rng asks whether its seed is one."
"""
_ALL = rb"(?s).+"
# For each file, a pattern and its replacement. resources/licences/README.txt declares them.
_EDITS = {
    # These imports would bring in the email and http packages.
    "latex2mathml/__init__.py": (_ALL, b""),
    "xml/sax/saxutils.py": (rb", urllib\.parse, urllib\.request", b""),
    # The older generators are four more libraries to link at the start.
    "numpy/random/__init__.py": (_ALL, _RANDOM),
    # Only documentation.
    "numpy/_core/_add_newdocs.py": (_ALL, b""),
    "numpy/_core/_add_newdocs_scalars.py": (_ALL, b""),
}


def trimmed_standard_library(files: dict[str, bytes]) -> dict[str, bytes]:
    kept = set(_STANDARD_LIBRARY.split())
    return trimmed({name: data for name, data in files.items() if re.split("[/.]", name)[0] in kept})


def trimmed(files: dict[str, bytes]) -> dict[str, bytes]:
    """The code that may be imported, and the data that it reads."""
    return {
        name: re.sub(*_EDITS[name], data) if name in _EDITS else data
        for name, data in files.items()
        if (name.endswith((".py", ".so")) and not _UNUSED.match(name)) or name in _DATA
    }
