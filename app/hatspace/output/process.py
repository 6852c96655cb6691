"""Exports in a process of their own.

The window stays quick, since it shares no interpreter lock with them. A script needs no Qt application of
the screenless kind, which would keep it from ever opening a window.
"""

import os
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from hatspace.errors import InputError
from hatspace.output.request import Request
from hatspace.storage.drafts import clean_up
from hatspace.tasks.process import start_module
from hatspace.tasks.progress import Progress


def export_apart(
    request: Request,
    progress: Progress = lambda fraction: None,
    remark: Callable[[str], object] = lambda text: None,
) -> list[Path]:
    """As `export`. The child waits for a yes after each report, so it stops and tidies up if we do."""
    with start_module(__name__) as child:
        assert child.stdin and child.stdout
        try:
            _send(request, child.stdin)
            while isinstance(reply := pickle.load(child.stdout), float):
                progress(reply)
                _send(True, child.stdin)
        except (EOFError, OSError, pickle.UnpicklingError):
            child.kill()
            child.wait()
            for folder in {Path(os.path.realpath(path)).parent for path in request.paths}:
                clean_up(folder)
            raise InputError("the export stopped unexpectedly") from None
        finally:
            with suppress(OSError):
                child.stdin.close()
    if isinstance(reply, str):
        raise InputError(reply)
    for text in reply:
        remark(text)
    return request.paths


def _send(message: Any, pipe: IO[bytes]) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


def _serve() -> None:
    orders, replies = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr

    def report(fraction: float) -> None:
        try:
            _send(float(fraction), replies)
        except OSError:
            raise EOFError from None
        pickle.load(orders)

    with suppress(EOFError, OSError, pickle.UnpicklingError):
        try:
            request = pickle.load(orders)
            from hatspace.output.export import export

            remarks: list[str] = []
            export(request, report, remarks.append)
            _send(remarks, replies)
        except InputError as error:
            _send(str(error), replies)
        except ImportError as error:
            _send(f"a library cannot be loaded ({error})", replies)
    os._exit(0)


if __name__ == "__main__":
    _serve()
