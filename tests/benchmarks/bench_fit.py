"""`hatspace fit` as a whole process beside a pandas + statsmodels script, and one solve during a drag."""

import statistics
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import statsmodels.api as sm
from harness import Result, median_ms, milliseconds

from hatspace.maths.fit import least_squares

# The narrow imports are the peer's quickest; `statsmodels.api` takes longer.
PEER = """
import sys
import pandas as pd
from statsmodels.regression.linear_model import OLS
from statsmodels.tools import add_constant
table = pd.read_csv(sys.argv[1]).dropna()
print(OLS(table["y"], add_constant(table["x"])).fit().summary())
"""


def sample(rows):
    rng = np.random.default_rng(0)
    x = rng.uniform(0, 10, rows)
    return x, 2 * x + 1 + rng.normal(size=rows)


def process_ms(*arguments):
    return milliseconds(
        partial(subprocess.run, [sys.executable, *arguments], check=True, capture_output=True)
    )


def our_solve(x, y):
    fit = least_squares(x, y)
    return fit.line, fit.fitted, fit.residuals, fit.sse, fit.r_squared


def peer_solve(x, y):
    fit = sm.OLS(y, sm.add_constant(x)).fit()
    return fit.params, fit.fittedvalues, fit.resid, fit.ssr, fit.rsquared


def measure():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        for rows in (100, 100_000):
            np.savetxt(path, np.transpose(sample(rows)), fmt="%.6f", delimiter=",", header="x,y", comments="")
            pairs = [
                (process_ms("-m", "hatspace", "fit", path), process_ms("-c", PEER, path)) for _ in range(5)
            ]
            ours, peer = map(statistics.median, zip(*pairs, strict=True))
            yield Result(
                f"hatspace fit, {rows:,} rows, whole process", ours, peer, "pandas + statsmodels", faster_by=2
            )
    for rows in (30, 100_000):
        ours, peer = (
            1000 * median_ms(partial(solve, *sample(rows)), 51) for solve in (our_solve, peer_solve)
        )
        yield Result(f"Solve a line, {rows:,} points", ours, peer, "statsmodels", unit="µs")
