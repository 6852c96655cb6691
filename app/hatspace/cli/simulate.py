"""`hatspace simulate`: print a bias-variance experiment."""

import argparse
import json
import sys
from dataclasses import asdict, replace

from hatspace.errors import InputError
from hatspace.maths.lab.dimension import simulate_linear
from hatspace.maths.lab.learners import LEARNERS
from hatspace.maths.lab.sampling import DESIGNS, GRID, Sampling
from hatspace.maths.lab.simulation import sweep
from hatspace.maths.lab.tally import Errors
from hatspace.maths.lab.truths import TRUTHS
from hatspace.tasks.pool import POOL


def _ascii(text: str) -> str:
    """The text in ASCII, which any console and any redirection can take."""
    return text.replace("λ", "lambda")


_PARAMETERS = {name: _ascii(learner.parameter) for name, learner in LEARNERS.items()} | {"linear": "p"}


def _described(name: str) -> str:
    fixed = name in LEARNERS and LEARNERS[name].fixed
    return f"{name} ({_ascii(fixed)})" if fixed else name


def add_arguments(parser: argparse.ArgumentParser) -> None:
    default = Sampling()
    meanings = ", ".join(f"{name}: {word}" for name, word in _PARAMETERS.items())
    add = parser.add_argument
    add(
        "--learner",
        required=True,
        choices=_PARAMETERS,
        metavar="NAME",
        help=", ".join(map(_described, _PARAMETERS)),
    )
    add("--complexity", required=True, type=float, nargs="+", metavar="V", help=f"a row each ({meanings})")
    add("--truth", choices=TRUTHS, default=default.truth, help="the true function (default %(default)s)")
    add("--knots", type=float, nargs="+", metavar="Y", help="the truth knots' heights, evenly spaced in x")
    add("--n", type=int, default=default.n, help="points in a training set (default %(default)s)")
    add("--noise", type=float, default=default.noise, metavar="SIGMA", help="its sd (default %(default)s)")
    add("--trials", type=int, default=default.trials, metavar="T", help="training sets (default %(default)s)")
    add("--design", choices=DESIGNS, default=default.design, help="the training x (default %(default)s)")
    add("--x0", type=float, metavar="X", help="measure here, in [0, 1], instead of averaging over x")
    add("--seed", type=int, default=default.seed, metavar="S", help="(default %(default)s)")
    add("--json", action="store_true", help="print JSON instead of a table")


def run(args: argparse.Namespace) -> None:
    sampling = Sampling(args.truth, args.noise, args.n, args.design, args.trials, args.seed)
    if args.knots:
        if args.truth != "knots":
            raise InputError("--knots needs --truth knots")
        sampling = replace(sampling, knots=tuple(args.knots))
    if args.learner == "linear":
        rows = simulate_linear(sampling, args.complexity, args.x0)
    else:
        rows = _sweep_with_progress(sampling, args)
    if args.json:
        print(json.dumps({"rows": [asdict(row) for row in rows]}, indent=2, allow_nan=False))
    else:
        print(_heading(sampling, args), "", *_table(_PARAMETERS[args.learner], rows), sep="\n")


def _sweep_with_progress(sampling: Sampling, args: argparse.Namespace) -> list[Errors]:
    learner = LEARNERS[args.learner].with_executor(POOL.call)
    for rows in sweep(sampling, learner, args.complexity, args.x0):
        if sys.stderr.isatty():
            progress = f"trial {rows[0].trials} of {sampling.trials}"
            shown = progress if rows[0].trials < sampling.trials else " " * len(progress)
            print(shown, end="\r", file=sys.stderr, flush=True)
    return rows


def _heading(sampling: Sampling, args: argparse.Namespace) -> str:
    linear = args.learner == "linear"
    source = "standard normal inputs" if linear else f"{sampling.truth}, {sampling.design} x"
    average = "a standard normal x0" if linear else f"{len(GRID)} evenly spaced points"
    where = f"averaged over {average}" if args.x0 is None else f"at x0 = {args.x0:g}"
    return (
        f"{_described(args.learner)} on {source}: N = {sampling.n}, noise sd {sampling.noise:g}, "
        f"{sampling.trials} trials, seed {sampling.seed}\nSquared errors {where}"
    )


def _table(parameter: str, rows: list[Errors]) -> list[str]:
    names = "noise", "bias^2", "variance", "sum", "test error", "+/-", "train error"
    lines = [f"{parameter:>8}" + "".join(f"{name:>12}" for name in names)]
    for row in rows:
        values = row.noise, row.bias2, row.variance, row.total, row.test_error
        lines.append(
            f"{row.complexity:>8g}{''.join(f'{value:>12.4g}' for value in values)}"
            f"{row.test_error_se:>12.2g}{row.train_error:>12.4g}{'' if row.converged else '  *'}"
        )
    if not all(row.converged for row in rows):
        lines.append("\n* not converged: another seed may give very different numbers")
    return lines
