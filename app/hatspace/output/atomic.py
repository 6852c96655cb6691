"""Files that appear whole or not at all."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from hatspace.errors import InputError


@contextmanager
def replacing(paths: Sequence[Path]) -> Iterator[list[Path]]:
    """Gives a draft beside each path. If the block ends well all take their places; if not, none does."""
    drafts: list[Path] = []
    try:
        targets = [_target(path) for path in paths]
        for target in targets:
            drafts.append(_beside(target))
            drafts[-1].touch(exist_ok=False)
            if target.exists():
                with suppress(OSError):  # A memory stick may have no permissions.
                    shutil.copymode(target, drafts[-1])
        yield drafts
        for draft in drafts:
            with draft.open("r+b") as stream:
                os.fsync(stream.fileno())
        _swap_in(drafts, targets)
    except OSError as error:
        missing = error.errno == errno.ENOENT and not paths[0].parent.is_dir()
        reason = "its folder does not exist" if missing else reason_for(error)
        raise InputError(f"cannot write {paths[0]}: {reason}") from None
    finally:
        for draft in drafts:
            with suppress(OSError):
                draft.unlink()


def reason_for(error: OSError) -> str:
    return "the disk is full" if error.errno == errno.ENOSPC else (error.strerror or str(error)).lower()


def _target(path: Path) -> Path:
    """A link stays a link: the file that it points to is replaced."""
    target = Path(os.path.realpath(path))
    if target.exists():
        if not target.is_file():
            raise InputError(f"cannot write {path}: it is {'a folder' if target.is_dir() else 'not a file'}")
        if not os.access(target, os.W_OK):
            raise InputError(f"cannot write {path}: it is read-only")
    return target


def _beside(target: Path) -> Path:
    return target.with_name(f".hatspace-{secrets.token_hex(6)}.part")


def _swap_in(drafts: list[Path], targets: list[Path]) -> None:
    """The last rename commits the set. Until then the older files are only put aside, and can come back."""
    moves: list[tuple[Path, Path]] = []
    older = []
    try:
        for draft, target in zip(drafts[:-1], targets, strict=False):
            if target.exists():
                older.append(target.replace(_beside(target)))
                moves.append((target, older[-1]))
            moves.append((draft, draft.replace(target)))
        drafts[-1].replace(targets[-1])
    except BaseException:
        for source, destination in reversed(moves):
            destination.replace(source)
        raise
    drafts += older
    # The new name must survive a power cut too. Windows and some network disks cannot sync a folder.
    with suppress(OSError):
        folder = os.open(targets[-1].parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
