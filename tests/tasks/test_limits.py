from functools import partial

import pytest

from hatspace.tasks.limits import call_in_new_process
from hatspace.tasks.process import WorkerDiedError
from hatspace.tasks.progress import Cancelled, without_progress

ENDLESS = "from hatspace.tasks.limits import limited\nwith limited({}): sum(range(10**15))"


def endless(seconds):
    """Work that never lets go of the interpreter."""
    return without_progress(partial(exec, ENDLESS.format(seconds)))


def test_endless_work_ends_its_process():
    with pytest.raises(WorkerDiedError):
        call_in_new_process(endless(0.1), float)


def test_a_cancel_does_not_wait_for_the_work_to_report():
    calls = iter(range(8))

    def cancel_soon(fraction):
        if next(calls, None) is None:
            raise Cancelled

    with pytest.raises(Cancelled):
        call_in_new_process(endless(1000), cancel_soon)
