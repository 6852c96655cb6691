import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from hatspace.maths.lab.learners import LEARNERS
from hatspace.maths.lab.sampling import Sampling
from hatspace.maths.lab.simulation import finished, sweep
from hatspace.tasks.pool import POOL, WorkerPool
from support.jobs import HUNG

SCRIPT = """
import os, sys
from hatspace.maths.lab.learners import LEARNERS
from hatspace.maths.lab.sampling import Sampling
from hatspace.maths.lab.simulation import sweep
from hatspace.tasks.pool import POOL
print("started")
next(sweep(Sampling(trials=20_000), LEARNERS["tree"].with_executor(POOL.call), [3]))
print("sklearn" in sys.modules, flush=True)
os._exit(0)
"""


def trees(seed):
    return finished(sweep(Sampling(trials=20, seed=seed), LEARNERS["tree"].with_executor(POOL.call), [2]))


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
    abandoned = sweep(Sampling(trials=2000), LEARNERS["tree"].with_executor(POOL.call), [5])
    next(abandoned)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(trees, range(4))) == [trees(seed) for seed in range(4)]


def test_a_dead_worker_is_replaced():
    before = trees(0)
    POOL.kill()
    assert trees(0) == before


def test_a_worker_that_dies_in_a_call_is_a_failure_and_is_replaced():
    with pytest.raises(RuntimeError, match="the scikit-learn process stopped"):
        POOL.call(partial(os._exit, 1))
    assert POOL.call(partial(os.getenv, "OMP_NUM_THREADS")) == "1"


def test_calls_are_served_in_the_order_of_their_arrival():
    def take_a_turn(name):
        with pool._borrowed():
            served.append(name)

    pool, served = WorkerPool(1), []
    threads = [threading.Thread(target=take_a_turn, args=(name,)) for name in "abc"]
    with pool._borrowed():
        for count, thread in enumerate(threads, 1):
            thread.start()
            while len(pool._waiting) < count:
                thread.join(0.001)
        assert pool.has_queue
    take_a_turn("again")
    assert served == ["a", "b", "c", "again"] and not pool.has_queue
