"""A model's terms: their names, the predictor that each belongs to, and the columns of 0 and 1 for levels."""

from collections.abc import Mapping, Sequence, Sized
from typing import Literal, NamedTuple, get_args

import numpy as np

from hatspace.maths.arrays import Floats
from hatspace.maths.basis import RBF_CENTRES, Features, Gaussians, Powers, Scaling

Lines = Literal["one", "parallel", "separate"]
LINES: tuple[Lines, ...] = get_args(Lines)
"""What groups may differ in: nothing, their height, or their slopes too. Each model lies inside the next."""


class Input(NamedTuple):
    """A column that a model reads."""

    name: str
    levels: Mapping[float, str] | None = None
    """For categories, the name of each value, with the reference level first."""


class Block(NamedTuple):
    """The terms that enter or leave a model together: a predictor's, the group's, or those of a product."""

    name: str
    columns: tuple[int, ...]
    """Their places among all the terms."""


class Terms:
    """The terms in their order: the intercept, each x, the group's levels, and their products with x.

    Categories have a term for each level but the first. Without an intercept, the first categories to
    enter have one for every level, as in R. A group is the last of the inputs.
    """

    def __init__(
        self, inputs: Sequence[Input], degree: int, intercept: bool, rbf_width: float | None, lines: Lines
    ) -> None:
        self.inputs, self.degree, self.intercept = tuple(inputs), degree, intercept
        self.rbf_width, self.lines = rbf_width, lines
        self.predictors = self.inputs if lines == "one" else self.inputs[:-1]
        if rbf_width is None and not degree:
            self.predictors = ()
        used = [*range(len(self.predictors)), *([len(inputs) - 1] if lines != "one" else [])]
        categories = [k for k in used if inputs[k].levels is not None]
        self.has_levels = bool(categories)
        self._in_full = categories[0] if categories and not intercept else None

        named = [(each.name, self._names(k, k == self._in_full)) for k, each in enumerate(self.predictors)]
        if lines != "one":
            last, group = len(inputs) - 1, inputs[-1].name
            named.append((group, self._names(last, last == self._in_full)))
            for k, each in enumerate(self.predictors if lines == "separate" else ()):
                products = [f"{x}:{level}" for x in self._names(k) for level in self._names(last)]
                named.append((f"{each.name}:{group}", products))
        names = ["intercept"] * intercept
        self.places: list[range] = []
        """Where the terms stand of each predictor, of the group, and of each predictor's products."""
        for _, terms in named:
            self.places.append(range(len(names), len(names) + len(terms)))
            names += terms
        self.names = tuple(names)
        self.blocks = tuple(
            Block(name, tuple(places)) for (name, _), places in zip(named, self.places, strict=True) if places
        )

    def _names(self, index: int, in_full: bool = False) -> list[str]:
        name, levels = self.inputs[index]
        if levels is not None:
            return [f"{name}[{level}]" for level in levels.values()][not in_full :]
        if self.rbf_width is not None:
            return [f"rbf{k + 1}({name})" for k in range(RBF_CENTRES)]
        return [name if k == 1 else f"{name}^{k}" for k in range(1, self.degree + 1)]

    def columns(self, x: Floats, of_numbers: Sequence[Features]) -> Floats:
        """The terms but the intercept at inputs x; `of_numbers` makes each numeric predictor's own.

        A row with a level that the model does not know is NaN.
        """

        def of(index: int, in_full: bool = False) -> Floats:
            if (levels := self.inputs[index].levels) is None:
                return of_numbers[index].of(x[:, index, None])
            members = (x[:, index, None] == np.array(list(levels))).astype(float)
            members[~members.any(axis=1)] = np.nan
            return members[:, int(not in_full) :]

        parts, last = [of(k, k == self._in_full) for k in range(len(self.predictors))], len(self.inputs) - 1
        if self.lines != "one":
            parts.append(of(last, last == self._in_full))
        if self.lines == "separate":
            members = of(last)
            for k in range(len(self.predictors)):
                parts += [column[:, None] * members for column in of(k).T]
        return np.hstack([np.empty((len(x), 0)), *parts])

    def matrix(self, x: Floats, fitted_at: Floats) -> Floats:
        """X in the user's units at inputs x, for a model that was fitted at others: shape (M, terms)."""
        own = (
            _Monomials(self.degree) if self.rbf_width is None else Gaussians(fitted_at[:, 0], self.rbf_width)
        )
        return np.hstack([np.ones((len(x), int(self.intercept))), self.columns(x, [own] * len(self.inputs))])


def count_terms(levels: Sequence[Sized | None], of_numbers: int, lines: Lines) -> int:
    """At most how many terms inputs with these levels give, if each numeric one gives `of_numbers`."""
    counts = [of_numbers if each is None else max(0, len(each) - 1) for each in levels]
    return (1 + sum(counts[:-1])) * (1 + counts[-1]) if lines == "separate" else 1 + sum(counts)


class _Monomials(Features):
    def __init__(self, degree: int) -> None:
        self._degree = degree

    def of(self, x: Floats) -> Floats:
        return x ** np.arange(1, self._degree + 1)


class LevelFeatures(Features):
    """The features of terms with levels. x is centred first, or its products would be like the levels."""

    def __init__(self, terms: Terms, x: Floats) -> None:
        self._terms = terms
        numbers = [x[:, k] for k in range(len(terms.predictors))]
        if terms.rbf_width is not None:
            self._own: list[Features] = [Gaussians(each, terms.rbf_width) for each in numbers]
            self.noise = Gaussians.noise
        else:
            self._own = [Powers(each, terms.degree, terms.intercept) for each in numbers]
            # Centring hides how coarsely x was stored, which is what makes dependent columns differ.
            scalings = [Scaling.of(each, terms.intercept) for each in numbers]
            self.noise *= max((each.magnitude / each.unit for each in scalings), default=1.0) or 1.0

    def of(self, x: Floats) -> Floats:
        return self._terms.columns(x, self._own)

    def to_terms(self, coefficients: Floats) -> Floats:
        terms, result = self._terms, coefficients.copy()
        for k, predictor in enumerate(terms.predictors):
            if predictor.levels is not None:
                continue
            # Undoing the centring of x moves the intercept; in a product, it moves that level's.
            curves = [(0, list(terms.places[k]))]
            if terms.lines == "separate":
                levels = terms.places[len(terms.predictors)]
                products = terms.places[len(terms.predictors) + 1 + k]
                count = len(products) // len(terms.places[k])
                curves += [(level, list(products[j::count])) for j, level in enumerate(levels[:count])]
            for constant, places in curves:
                own = np.pad(coefficients[places], ((int(terms.intercept), 0), (0, 0)))
                own = self._own[k].to_terms(own)
                result[places] = own[int(terms.intercept) :]
                if terms.intercept:
                    result[constant] += own[0]
        return result
