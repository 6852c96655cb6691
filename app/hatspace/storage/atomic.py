"""Files that appear whole or not at all."""

import errno
import os
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from hatspace.errors import InputError
from hatspace.storage.drafts import Drafts, clean_up


@contextmanager
def replacing(paths: Sequence[Path], unwanted: Sequence[Path] = ()) -> Iterator[list[Path]]:
    """Gives a draft beside each path. If the block ends well all take their places; if not, none does.

    The `unwanted` files are removed in the same step. The block may still change that list.
    """
    folders: dict[Path, Drafts] = {}
    undo = False

    def drafts_in(folder: Path) -> Drafts:
        if folder not in folders:
            clean_up(folder)
            folders[folder] = Drafts.begin(folder)
        return folders[folder]

    try:
        drafts = []
        for target in [_target(path) for path in paths]:
            drafts.append(drafts_in(target.parent).add(target.name))
            if target.exists():
                with suppress(OSError):  # A memory stick may have no permissions.
                    shutil.copymode(target, drafts[-1])
        yield drafts
        for draft in drafts:
            with draft.open("r+b") as stream:
                os.fsync(stream.fileno())
        removed: dict[Drafts, list[str]] = {}
        for path in unwanted:
            removed.setdefault(drafts_in(path.parent.resolve()), []).append(path.name)
        # Links may spread a set over several folders. The last rename in the last one commits them all.
        undo = len(folders) > 1
        for number, each in enumerate(reversed(folders.values()), 1):
            each.put_in_place(removed.get(each, []), last=number == len(folders))
        undo = False
    except OSError as error:
        missing = error.errno == errno.ENOENT and not paths[0].parent.is_dir()
        reason = "its folder does not exist" if missing else reason_for(error)
        raise InputError(f"cannot write {paths[0]}: {reason}") from None
    finally:
        for index, each in enumerate(folders.values()):
            each.end(undo and index > 0)


def refuse_sources(paths: Iterable[Path], sources: Sequence[Path]) -> None:
    """Raises if one of the paths is a file that was read, under any name or through any link."""
    for path in paths:
        for source in sources:
            if is_same_file(path, source):
                what = "the file" if path.name == source.name else f"{source.name}, the file"
                raise InputError(f"cannot write {path}: it is {what} that was read; choose another name")


def is_same_file(first: Path, second: Path) -> bool:
    """Whether a write to `first` would replace `second`."""
    try:
        # As the write resolves it: "missing/../a" names no file, and yet would replace a.
        return Path(os.path.realpath(first)).samefile(second)
    except OSError:
        return False


def reason_for(error: OSError) -> str:
    """The cause of an error, in a few words for a message."""
    return "the disk is full" if error.errno == errno.ENOSPC else (error.strerror or str(error)).lower()


def _target(path: Path) -> Path:
    """The file that a write replaces. For a link that is the file it points to, so it stays a link."""
    target = Path(os.path.realpath(path))
    if target.exists():
        if not target.is_file():
            raise InputError(f"cannot write {path}: it is {'a folder' if target.is_dir() else 'not a file'}")
        if not os.access(target, os.W_OK):
            raise InputError(f"cannot write {path}: it is read-only")
    return target
