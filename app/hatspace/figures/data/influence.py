"""Leverage and Cook's distance: as the sizes of the points, and as numbers for the selected one."""

import math

import numpy as np

from hatspace.drawing.text.markup import rich
from hatspace.drawing.text.numbers import number
from hatspace.figures.data.context import NAME, DataContext, Layer
from hatspace.figures.settings import Option, Toggle
from hatspace.figures.shared.answers import (
    COOK_DISTANCES,
    LEVERAGES,
    TRACE,
)
from hatspace.figures.shared.results import is_least_squares, row_indices
from hatspace.maths.arrays import Floats

SECTION = "Leverage and outliers"

_LEVERAGE, _COOK = Option(NAME, "leverage", False), Option(NAME, "cook", False)
LEVERAGE = Toggle(
    "Size by leverage",
    "Each point's area shows its leverage [[leverage]], which depends on x alone",
    _LEVERAGE,
    key="V",
    applies=is_least_squares,
    section=SECTION,
    then=lambda scene: _COOK.set(scene, False) if _LEVERAGE.get(scene) else scene,
)
COOK = Toggle(
    "Size by Cook's distance",
    "Each point's area shows how far the fit would move without it",
    _COOK,
    key="Shift+V",
    applies=is_least_squares,
    section=SECTION,
    then=lambda scene: _LEVERAGE.set(scene, False) if _COOK.get(scene) else scene,
)
DISTANCE = COOK_DISTANCES.where(lambda scene: bool(LEVERAGE.amount(scene) or COOK.amount(scene)))
_ANSWERS = LEVERAGES.where(DISTANCE.applies), TRACE.where(LEVERAGE.is_on), DISTANCE

_SMALLEST, _LARGEST = 11.0, 76.0
_D = rich("*D*_{i}")


def sizes(context: DataContext, plain: float) -> Floats | None:
    """The points' diameters, or None while they are all `plain`.

    The scale is set by N and the model, not by the largest value, so a dragged point is seen to grow.
    """
    leverage, cook, fit = (
        LEVERAGE.amount(context.scene) * LEVERAGES.amount(context.scene),
        COOK.amount(context.scene) * DISTANCE.amount(context.scene) * context.fit_shown,
        context.fit,
    )
    if not (leverage or cook) or not fit.rank:
        return None
    result = np.full(fit.n, plain * max(0.0, 1 - leverage - cook))
    if leverage:
        result += leverage * _diameters(fit.leverage * (fit.n / fit.rank), 1.25 * plain)
    if cook:
        result += cook * _diameters(np.nan_to_num(fit.cooks_distance * fit.n, nan=1.0), 1.25 * plain)
    return result / max(1.0, leverage + cook)


def _diameters(relative: Floats, typical: float) -> Floats:
    return np.clip(typical * np.sqrt(relative), min(_SMALLEST, typical / 2), _LARGEST)


def draw(context: DataContext) -> None:
    """Writes the line of the heading on leverage or Cook's distance."""
    leverage, cook, fit = LEVERAGE.amount(context.scene), COOK.amount(context.scene), context.fit
    if not (leverage or cook) or not fit.n:
        return
    fixed_width = context.editing
    if chosen := row_indices(context.scene, [context.touched_row]) or context.selected:
        index = chosen[-1]
        row = index + 1
        entry = context.notation.rich(f"[[hat_entry]]_{{{row},{row}}}")
        text = f"Leverage {entry} = {LEVERAGES.text(context.scene, number(fit.leverage[index], fixed_width))}"
        if context.fit_shown:
            text += f"   Cook's {rich(f'*D*_{{{row}}}')} {_cooks_distance(context, index)}"
    elif leverage >= cook:
        text = context.notation.rich("Area shows leverage [[leverage]]; the mean is ")
        text += TRACE.text(context.scene, number(float(fit.leverage.mean()), fixed_width))
    elif not context.fit_shown:
        text = "Cook's distance waits for the fit to be shown"
    else:
        text = (
            f"Area shows Cook's distance {_D}" if fit.residual_sd else "A perfect fit has no Cook's distance"
        )
    context.heading.append(min(1.0, leverage + cook), (text, "data"))


def _cooks_distance(context: DataContext, index: int) -> str:
    distance = float(context.fit.cooks_distance[index])
    if math.isnan(distance):
        reason = "at leverage 1" if context.fit.residual_sd else "for a perfect fit"
        return "is " + DISTANCE.text(context.scene, f"undefined {reason}")
    return f"= {DISTANCE.text(context.scene, number(distance, context.editing))}"


LAYER = Layer(draw, (LEVERAGE, COOK, *_ANSWERS), readouts=(LEVERAGE, COOK))
