"""Hands freed memory back to the system, which glibc would otherwise keep."""

import ctypes
import platform
import sys


def release_freed_memory() -> None:
    """Trims the heap, which would only ever grow as changes of figures free pictures of many sizes."""
    if sys.platform == "linux" and platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
