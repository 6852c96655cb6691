"""Runs the benchmarks, each in a process of its own on a virtual screen, and prints Markdown tables.

.venv/bin/python tests/benchmarks/run.py [TOPIC ...]
"""

import importlib
import os
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
TOPICS = sorted(path.stem.removeprefix("bench_") for path in HERE.glob("bench_*.py"))
USUAL = [topic for topic in TOPICS if topic != "walk"]
"""The long random walk runs only when it is named."""
AT_BOTH_SCALINGS = "drag", "gestures", "space"


def print_rows(topic):
    sys.path.append(str(HERE.parent))
    for result in importlib.import_module(f"bench_{topic}").measure():
        print(result, flush=True)


def run(topic, scaling):
    print(f"\n### {topic.capitalize()}{f', at {scaling}× screen scaling' * (scaling > 1)}\n")
    print("| What | Hatspace | Beside | Ratio | Target |\n|---|---|---|---|---|", flush=True)
    screen = f"-screen 0 {1920 * scaling}x{1080 * scaling}x24"
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"QT_SCALE_FACTOR": str(scaling), "HATSPACE_HOME": home}
        # Installed peers come compiled, so our modules may keep their bytecode too.
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        command = ["xvfb-run", "-a", "-s", screen, sys.executable, __file__, "--rows", topic]
        return subprocess.run(command, env=environment).returncode


def main(arguments):
    if arguments[:1] == ["--rows"]:
        return print_rows(arguments[1])
    if unknown := set(arguments) - set(TOPICS):
        return f"unknown topic {', '.join(unknown)}; choose from {', '.join(TOPICS)}"
    scalings = {topic: (1, 2) if topic in AT_BOTH_SCALINGS else (1,) for topic in arguments or USUAL}
    return max(abs(run(topic, scaling)) for topic, each in scalings.items() for scaling in each)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
