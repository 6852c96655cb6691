"""Starts one of our modules as a process, to be spoken to through its standard input and output."""

import os
import subprocess
import sys


def start_module(name: str, **environment: str) -> subprocess.Popen[bytes]:
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.BELOW_NORMAL_PRIORITY_CLASS
    return subprocess.Popen(
        [sys.executable, "-P", "-m", name],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | environment | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        # In a group of its own it misses Ctrl+C, which is for the parent to answer.
        process_group=None if sys.platform == "win32" else 0,
        creationflags=flags,
    )
