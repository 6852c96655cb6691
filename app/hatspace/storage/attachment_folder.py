"""The folder beside a recovery file that holds its attachments, so that each is written only once."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from hatspace.errors import InputError
from hatspace.lesson.pages import Attachment
from hatspace.storage.atomic import reason_for, replacing


def _folder(recovery: Path) -> Path:
    return recovery.with_suffix(".attachments")


@contextmanager
def keeping_attachments(recovery: Path, attachments: list[Attachment]) -> Iterator[None]:
    """Adds those that are missing before the block writes the file, and removes all others after it."""
    folder, wanted = _folder(recovery), {each.digest: each.content for each in attachments}
    held = {path.name for path in folder.glob("*")}
    if missing := sorted(wanted.keys() - held):
        try:
            folder.mkdir(exist_ok=True)
        except OSError as error:
            raise InputError(reason_for(error)) from None
        with replacing([folder / name for name in missing]) as drafts:
            for draft, name in zip(drafts, missing, strict=True):
                draft.write_bytes(wanted[name])
    yield
    for name in held - wanted.keys():
        with suppress(OSError):
            (folder / name).unlink()


def read_attachment(recovery: Path, digest: str) -> bytes:
    """Raises OSError if there is none, and ValueError if this is no digest and so could name any file."""
    return (_folder(recovery) / bytes.fromhex(digest).hex()).read_bytes()


def remove_recovery(recovery: Path) -> None:
    """Removes a recovery file with its attachments."""
    recovery.unlink(missing_ok=True)
    shutil.rmtree(_folder(recovery), ignore_errors=True)
