"""Hands freed memory back to the system, which glibc would otherwise keep."""

import ctypes
import platform
import sys


def give_back() -> None:
    """Each change of figures frees pictures of many sizes, and the heap would only ever grow."""
    if sys.platform == "linux" and platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
