"""The hidden files of one write into one folder, and their removal after a kill.

A write holds the lock on `.hatspace-ID.lock` while it runs, and the system frees that lock when its process
ends. Its drafts are `.hatspace-ID-N.part`. While a set of files takes its place, each older file is
`.hatspace-ID-N.old`, and the lock file lists the names that they had.
"""

import errno
import json
import os
import re
import secrets
import socket
import sys
import time
import zlib
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

_LOCK = re.compile(r"\.hatspace-[0-9a-f]{20}\.lock")
_UNLOCKED_PART = re.compile(r"\.hatspace-[0-9a-f]{12}\.part")
"""Version 0.1 gave this name to drafts and to older files alike."""
_NEVER_IN_A_SET = re.compile(rb"%PDF|PK\x03\x04|GIF8|....ftyp|\{", re.DOTALL)
_DAY = 24 * 3600


class Drafts:
    """The lock file and the drafts of one write into one folder."""

    def __init__(self, lock: Path, stream: BinaryIO) -> None:
        self._lock, self._stream = lock, stream
        self._names: list[str] = []

    @classmethod
    def begin(cls, folder: Path) -> "Drafts":
        """Starts a write by taking a new lock in the folder."""
        while True:
            lock = folder / f".hatspace-{_machine()}{secrets.token_hex(6)}.lock"
            stream = lock.open("x+b", buffering=0)
            # Another program may have found the file before it was locked, and taken it for abandoned.
            if _try_lock(stream) is not False and lock.exists():
                return cls(lock, stream)
            stream.close()

    def add(self, name: str) -> Path:
        """An empty draft, which is to take this name."""
        draft = self._file(len(self._names), "part")
        draft.touch(exist_ok=False)
        self._names.append(name)
        return draft

    def put_in_place(self, unwanted: list[str], last: bool) -> None:
        """Renames the drafts to their names, and puts the `unwanted` files aside.

        Until no draft is left, `end` undoes this. With `last`, the final rename commits the write, so the
        file that it replaces is not kept.
        """
        folder, drafts = self._lock.parent, [self._file(index, "part") for index in range(len(self._names))]
        if len(drafts) > 1 or unwanted or not last:
            stamps = [*map(_stamp, drafts), *[None] * len(unwanted)]
            self._stream.write(json.dumps(list(zip(self._names + unwanted, stamps, strict=True))).encode())
            os.fsync(self._stream.fileno())
        for index, name in enumerate(unwanted, len(drafts)):
            with suppress(FileNotFoundError):
                (folder / name).replace(self._file(index, "old"))
        for index, (draft, name) in enumerate(zip(drafts, self._names, strict=True)):
            if (folder / name).exists() and not (last and draft is drafts[-1]):
                (folder / name).replace(self._file(index, "old"))
            draft.replace(folder / name)
        # The new names must survive a power cut too. Windows and some network disks cannot sync a folder.
        with suppress(OSError):
            descriptor = os.open(folder, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)

    def end(self, undo: bool = False) -> None:
        """Removes the hidden files. If an older file cannot be put back, all stay for a later attempt."""
        with suppress(OSError), self._stream:
            folder, stem = self._lock.parent, self._lock.stem
            if undo or any(folder.glob(f"{stem}-*.part")):
                self._put_back()
            for file in list(folder.glob(f"{stem}-*")):
                file.unlink()
            if sys.platform == "win32":  # It removes no open file.
                self._stream.close()
            self._lock.unlink()

    def _put_back(self) -> None:
        for index, (name, stamp) in enumerate(self._plan()):
            target, older = self._lock.with_name(name), self._file(index, "old")
            if not self._file(index, "part").exists() and target.exists() and _stamp(target) == stamp:
                target.replace(self._file(index, "part"))
            if older.exists():
                older.replace(_free_name(target))
        # Without its list, an older file still must not be lost.
        for older in list(self._lock.parent.glob(f"{self._lock.stem}-*.old")):
            older.replace(_free_name(older.with_name("recovered")))

    def _plan(self) -> list[tuple[str, object]]:
        """The names and stamps that the lock file lists; none if it is damaged."""
        self._stream.seek(0)
        try:
            plan = [(name, stamp) for name, stamp in json.loads(self._stream.read())]
            return plan if all(self._lock.with_name(name).name != ".." for name, _ in plan) else []
        except (ValueError, TypeError):
            return []

    def _file(self, index: int, kind: str) -> Path:
        return self._lock.with_name(f"{self._lock.stem}-{index}.{kind}")


def clean_up(folder: Path) -> None:
    """Undoes what killed writes left in a folder. Those that still run are not touched."""
    try:
        with os.scandir(folder) as entries:
            names = [each.name for each in entries if each.name.startswith(".hatspace-") and each.is_file()]
    except OSError:
        return
    for name in names:
        with suppress(OSError):
            if _LOCK.fullmatch(name):
                _end_if_abandoned(folder / name)
            elif _UNLOCKED_PART.fullmatch(name) and _is_old_draft(folder / name):
                (folder / name).unlink()


def _end_if_abandoned(lock: Path) -> None:
    with lock.open("r+b", buffering=0) as stream:
        free = _try_lock(stream)
        # A synchronised folder shares no locks between machines, and some network disks have none.
        certain = free and lock.name.startswith(f".hatspace-{_machine()}")
        if certain or (free is not False and time.time() - lock.stat().st_mtime > _DAY):
            Drafts(lock, stream).end()


def _is_old_draft(part: Path) -> bool:
    """Whether a hidden file of version 0.1 is a stale draft, and not an older file that was put aside.

    Only pages were ever put aside, and that rename changed their ctime.
    """
    status = part.stat()
    if time.time() - status.st_mtime < _DAY:
        return False
    with part.open("rb") as stream:
        start = stream.read(8)
    never_renamed = sys.platform != "win32" and status.st_ctime_ns == status.st_mtime_ns
    return not start or never_renamed or bool(_NEVER_IN_A_SET.match(start))


def _try_lock(stream: BinaryIO) -> bool | None:
    """Whether the lock was taken: False if another holds it, and None if the disk has no locks."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(stream.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(stream, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        return False if error.errno in (errno.EACCES, errno.EAGAIN) else None
    return True


def _machine() -> str:
    return f"{zlib.crc32(os.fsencode(socket.gethostname())):08x}"


def _stamp(path: Path) -> list[int]:
    """The size and time by which a draft is known after its rename."""
    status = path.stat()
    return [status.st_size, status.st_mtime_ns]


def _free_name(path: Path) -> Path:
    """The path itself or, if a newer file has it, a numbered one beside it."""
    others = (path.with_stem(f"{path.stem} (older {number})") for number in count(1))
    return next(each for each in others if not os.path.lexists(each)) if os.path.lexists(path) else path
