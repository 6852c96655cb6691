"""A long random walk through the window. It takes about ten minutes, and prints each fault on stderr."""

import gc
import sys
import tempfile
import traceback
import warnings
from pathlib import Path

from harness import Result
from screen import application

from support.window_walk import walking

_STRETCH = 25


def _resident_megabytes():
    gc.collect()
    lines = Path("/proc/self/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith("VmRSS")) / 1024


def measure(actions=20_000, seed=0):
    application()
    warnings.simplefilter("error", RuntimeWarning)
    faults, memory, stretches = 0, [], actions // _STRETCH
    with tempfile.TemporaryDirectory() as folder, walking(seed, Path(folder)) as walk:
        for number in range(1, stretches + 1):
            try:
                walk.stretch(_STRETCH, painted=number % 4 == 0)
            except Exception:
                faults += 1
                traceback.print_exc()
            if number % (stretches // 10) == 0:
                memory.append(_resident_megabytes())
                print(f"{walk.done.total():,} actions, {memory[-1]:.0f} MB", file=sys.stderr, flush=True)
    name = f"Faults in {walk.done.total():,} random actions, with {len(walk.commands_run)} different commands"
    yield Result(name, faults, at_most=0, unit="faults")
    yield Result("Memory at the end", memory[-1], memory[2], "after 30% of the walk", at_most=1.1, unit="MB")
