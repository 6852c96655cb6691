"""The symbols of a scene's columns in an equation: x, ln x, a standard score, 2x + 3, or t for time."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache

from hatspace.drawing.text.markup import END, SUB, rich, tex, unstyled
from hatspace.drawing.text.numbers import MINUS, exact_number
from hatspace.figures.shared.time_units import scale_of
from hatspace.lesson.data import Data
from hatspace.lesson.derivation import LOG, STANDARD, Transform

TIME = rich("*t*")
_MOST_TRANSFORMS = 50
"""A column with more than these is written as a plain letter."""
_HATTED = {"y": rich("*ŷ*"), "x": tex(r"\hat{x}"), "z": rich("*ẑ*")}


@dataclass(frozen=True)
class Symbol:
    """How a column is written in an equation, as markup."""

    text: str
    fitted: str
    """The symbol with its hat."""
    kind: str = ""
    """The last change that made the column; nothing for one that is as it was read."""

    @property
    def factor(self) -> str:
        """The symbol as it is written after a coefficient."""
        return {"linear": f"({self.text})", "log": f" {self.text}"}.get(self.kind, self.text)

    @property
    def base(self) -> str:
        """The symbol as it is written under a power."""
        return f"({self.text})" if self.kind in ("linear", "log") else self.text

    @property
    def fitted_base(self) -> str:
        """The hatted symbol as it is written before an index."""
        return f"({self.fitted})" if self.kind in ("linear", "standard") else self.fitted

    @cached_property
    def mean(self) -> str:
        of = unstyled(re.sub(f"{SUB}(.){END}", r"(\1)", self.text))  # Subscripts do not nest.
        return f"{rich('*μ*')}{SUB}{of}{END}"


@lru_cache(maxsize=32)
def _symbol(transforms: tuple[Transform, ...], letter: str) -> Symbol:
    if not 0 < len(transforms) <= _MOST_TRANSFORMS:
        return Symbol(rich(f"*{letter}*"), _HATTED.get(letter, ""))
    made = transforms[-1]
    inner = _symbol(transforms[:-1], letter)
    if made.kind == STANDARD:
        of = f"({inner.text})" if inner.kind else f"{SUB}{letter}{END}"
        return Symbol(rich("*z*") + of, _HATTED["z"] + of, made.kind)
    if made.kind == LOG:
        form = "ln({})" if inner.kind else "ln {}"
    else:
        times = {1.0: "", -1.0: MINUS}.get(made.scale, exact_number(made.scale))
        operand = (
            "({})" if times and inner.kind == "linear" else " {}" if times and inner.kind == "log" else "{}"
        )
        plus = f" {'+' if made.shift > 0 else MINUS} {exact_number(abs(made.shift))}" if made.shift else ""
        form = times + operand + plus
    return Symbol(form.format(inner.text), form.format(inner.fitted), made.kind)


def symbols_of(data: Data) -> tuple[Symbol, Symbol]:
    """The symbols of the first predictor and of y. A column called x or y keeps its letter if swapped."""
    across, up = (data.table.columns[index].lineage for index in (data.x_columns[0], data.y_column))
    crossed = len(data.x_columns) == 1 and (across.original == "y" or up.original == "x")
    x, y = "yx" if crossed else "xy"
    return _symbol(across.transforms, "t" if scale_of(data, data.x_columns[0]) else x), _symbol(
        up.transforms, y
    )
