"""Exports in a child process.

The window stays quick, since it shares no interpreter lock with them. A script needs no Qt application of
the screenless kind, which would keep it from ever opening a window.
"""

import os
import traceback
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

from hatspace.errors import InputError
from hatspace.output.request import ExportRequest
from hatspace.storage.drafts import clean_up
from hatspace.tasks.process import Worker, WorkerDiedError
from hatspace.tasks.progress import Progress


def export_in_subprocess(
    request: ExportRequest,
    progress: Progress = lambda fraction: None,
    remark: Callable[[str], object] = lambda text: None,
) -> list[Path]:
    """Does what `export` does, in a child process. If that is killed, its drafts are removed."""
    try:
        with closing(Worker()) as worker:
            remarks = worker.call(partial(_export, request), progress)
    except WorkerDiedError:
        for folder in {Path(os.path.realpath(path)).parent for path in request.paths}:
            clean_up(folder)
        raise InputError("the export stopped unexpectedly") from None
    for text in remarks:
        remark(text)
    return request.paths


def _export(request: ExportRequest, progress: Progress) -> list[str]:
    """Exports, in the child, and returns the remarks."""
    remarks: list[str] = []
    try:
        from hatspace.output.export import export

        export(request, progress, remarks.append)
    except InputError as error:
        raise InputError(str(error)) from None
    except ImportError as error:
        raise InputError(f"a library cannot be loaded ({error})") from None
    except Exception:
        traceback.print_exc()
        raise WorkerDiedError from None
    return remarks
