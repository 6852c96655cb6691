"""What every benchmark shares: a timer and the row that it reports."""

import statistics
import time
from dataclasses import dataclass


@dataclass(frozen=True)
class Result:
    """One row: our figure, beside a floor or a peer from the same run, and the target if there is one."""

    name: str
    ours: float
    other: float | None = None
    other_name: str = "floor"
    at_most: float | None = None
    """The largest ours/other that meets the target; without `other`, the largest `ours`."""
    faster_by: float | None = None
    """The smallest other/ours that meets the target."""
    unit: str = "ms"

    @property
    def met(self):
        if self.faster_by is not None:
            return self.other / self.ours >= self.faster_by
        if self.at_most is not None:
            return self.ours / (self.other or 1) <= self.at_most
        return None

    def __str__(self):
        beside = ratio = target = ""
        if self.other is not None:
            beside = f"{self.other:,.1f} ({self.other_name})"
            is_peer = self.other_name != "floor" and self.at_most is None
            ratio = f"{self.other / self.ours:.1f}× faster" if is_peer else f"{self.ours / self.other:.2f}×"
        if self.faster_by is not None:
            target = f"≥ {self.faster_by:g}×"
        elif self.at_most is not None:
            target = f"≤ {self.at_most:g}" + ("×" if self.other else f" {self.unit}")
        verdict = {True: "met", False: "**missed**", None: ""}[self.met]
        return f"| {self.name} | {self.ours:,.1f} {self.unit} | {beside} | {ratio} | {target} {verdict} |"


def milliseconds(action):
    start = time.perf_counter()
    action()
    return (time.perf_counter() - start) * 1000


def median_ms(action, repeats=5):
    return statistics.median(milliseconds(action) for _ in range(repeats))
