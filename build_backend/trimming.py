"""Which files of the standard library and of the wheels a page carries.

tests/web/test_runtime.py fails if a figure needs a module that is left out here.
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
    | .*/tests/ | .*_tests\.cpython | markdown_it/cli/ | ziafont/fonts/
    """,
    re.VERBOSE,
)
_DATA = "latex2mathml/unimathsymbols.txt", "ziamath/fonts/STIXTwoMath-Regular.ttf"
# Imports of which a page uses nothing, and which would bring in the email and http packages.
_CUT = {
    "latex2mathml/__init__.py": rb"(?s).+",
    "xml/sax/saxutils.py": rb", urllib\.parse, urllib\.request",
}


def trimmed_standard_library(files: dict[str, bytes]) -> dict[str, bytes]:
    kept = set(_STANDARD_LIBRARY.split())
    return trimmed({name: data for name, data in files.items() if re.split("[/.]", name)[0] in kept})


def trimmed(files: dict[str, bytes]) -> dict[str, bytes]:
    """The code that may be imported, and the data that it reads."""
    return {
        name: re.sub(_CUT[name], b"", data) if name in _CUT else data
        for name, data in files.items()
        if (name.endswith((".py", ".so")) and not _UNUSED.match(name)) or name in _DATA
    }
