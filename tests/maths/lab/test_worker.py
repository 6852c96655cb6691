import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from hatspace.maths.lab import worker
from hatspace.maths.lab.learners import LEARNERS
from hatspace.maths.lab.sampling import Sampling
from hatspace.maths.lab.simulation import finished, sweep
from support.jobs import HUNG

SCRIPT = """
import os, sys
from hatspace.maths.lab.learners import LEARNERS
from hatspace.maths.lab.sampling import Sampling
from hatspace.maths.lab.simulation import sweep
print("started")
next(sweep(Sampling(trials=20_000), LEARNERS["tree"], [3]))
print("sklearn" in sys.modules, flush=True)
os._exit(0)
"""


def trees(seed):
    return finished(sweep(Sampling(trials=20, seed=seed), LEARNERS["tree"], [2]))


def test_an_unguarded_script_runs_once_and_leaves_no_process_even_if_it_dies(tmp_path):
    (tmp_path / "script.py").write_text(SCRIPT)
    (tmp_path / "work").mkdir()
    (tmp_path / "work" / "sklearn.py").write_text("raise SystemExit('a file of the working folder was run')")
    # The worker shares stderr, so this returns only when the worker has gone too.
    done = subprocess.run(
        [sys.executable, tmp_path / "script.py"],
        capture_output=True,
        text=True,
        timeout=HUNG,
        cwd=tmp_path / "work",
    )
    assert (done.stdout.split(), done.stderr) == (["started", "False"], "")


def test_threads_and_abandoned_runs_do_not_mix_their_answers():
    abandoned = sweep(Sampling(trials=2000), LEARNERS["tree"], [5])
    next(abandoned)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(trees, range(4))) == [trees(seed) for seed in range(4)]


def test_a_dead_worker_is_replaced():
    before = trees(0)
    worker.stop_workers()
    assert trees(0) == before
