"""The sentence on layers that are switched on, but do not apply to groups, levels or weights."""

from hatspace.figures.data.context import NAME, DataContext
from hatspace.figures.data.layers.leave_out import LEAVE_OUT
from hatspace.figures.data.layers.principal_axis import PRINCIPAL
from hatspace.figures.data.layers.robust import LEAST_ABSOLUTE, THEIL_SEN
from hatspace.figures.data.residuals import SQUARES
from hatspace.figures.data.x0 import INTERVALS
from hatspace.figures.shared.guessing import GUESS
from hatspace.figures.shared.linked_layers import ORIGIN_AT_MEAN, PAIRS
from hatspace.figures.shared.resampling import TRUTH
from hatspace.figures.shared.results import (
    has_levels,
    has_one_predictor,
    is_least_squares,
    is_plain_line,
    is_weighted,
)

_LAYERS = GUESS, TRUTH, ORIGIN_AT_MEAN, PRINCIPAL, THEIL_SEN, LEAST_ABSOLUTE, SQUARES, LEAVE_OUT, INTERVALS


def note_what_is_set_aside(context: DataContext) -> None:
    scene = context.scene
    if not is_least_squares(scene):
        if has_levels(scene) or is_weighted(scene):
            context.sketch.note("This learner takes no notice of groups or weights.", "muted")
        return
    if has_levels(scene):
        need = "one line for all the groups" if has_one_predictor(scene) else "an x of numbers"
    elif is_weighted(scene) and is_plain_line(scene):
        need = "equal weights"
    else:
        return
    # Pairwise lines are on unless they are turned off, which is no wish to see them.
    layers = (PAIRS, *_LAYERS) if "pairs" in scene.panel(NAME).options else _LAYERS
    if titles := [f"“{each.title}”" for each in layers if each.get(scene) and not each.applies(scene)]:
        named = " and ".join(titles) if len(titles) <= 2 else f"{titles[0]} and {len(titles) - 1} more layers"
        context.sketch.note(f"{named} need{'s' * (len(titles) == 1)} {need}.", "muted")
