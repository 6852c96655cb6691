"""The curves of the errors: in training, in each fold, and over all folds with a standard error."""

from dataclasses import replace

import numpy as np

from hatspace.drawing.marks import Curves, Role, Shape
from hatspace.drawing.plot.error_plot import ErrorPlot
from hatspace.drawing.regions import Anchor
from hatspace.figures.settings import Answer, Option, Toggle
from hatspace.figures.shared.folds import MOST_FOLDS, Turn, fold_count, folds_of
from hatspace.figures.shared.lab.answers import TRAINING_ERROR
from hatspace.figures.shared.lab.wording import setting_name
from hatspace.figures.shared.results import row_indices, rows_of, selected
from hatspace.figures.validation.sweep import NAME, axis_of, learner_like
from hatspace.lesson.scene import Scene
from hatspace.maths.arrays import Floats
from hatspace.maths.validation.scores import Scores

ERROR = Answer(
    "Validation error",
    "The error on the held-out points: its numbers and curves, and those of the folds",
    Option(NAME, "error", True),
)
BEST = Answer(
    "Best setting", "Where the validation error is least", Option(NAME, "best", True), after=(ERROR,)
)
EACH_FOLD = Toggle(
    "Each fold's error",
    "A thin curve for each fold. The validation error is their mean",
    Option(NAME, "each-fold", True),
    applies=lambda scene: fold_count(scene) <= MOST_FOLDS,
)
STANDARD_ERROR = Toggle(
    "Standard error",
    "Bars of one standard error each way, from the spread of the folds' errors",
    Option(NAME, "standard-error", True),
)
ONE_SE_RULE = Toggle(
    "One-standard-error rule",
    "Marks the stiffest model whose error is within one standard error of the least",
    Option(NAME, "one-se", False),
)


def fold_name(scene: Scene, fold: int) -> str:
    return f"{'point' if fold_count(scene) == len(rows_of(scene.data)) else 'fold'} {fold + 1:,}"


def so_far(scores: Scores, turn: Turn) -> Scores:
    """The scores of the folds that have had their turn, on their way to take in this one."""
    before, after = scores.of_first(turn.fold), scores.of_first(turn.fold + 1)

    def mixed(old: Floats, new: Floats) -> Floats:
        return np.where(np.isnan(old), new, old + turn.scored * (new - old))

    spread = mixed(np.nan_to_num(before.standard_error), after.standard_error)
    return replace(after, error=mixed(before.error, after.error), standard_error=spread)


def add_curves(
    plot: ErrorPlot, scene: Scene, x: Floats, scores: Scores, turn: Turn | None, built: bool
) -> None:
    """Draws the curves. Unless they are `built`, the turn is that of the last fold in the scores."""
    sketch, training = plot.sketch, plot.faded(plot.opacity * TRAINING_ERROR.amount(scene))
    of_folds = plot.faded(plot.opacity * ERROR.amount(scene))
    # The first fold's curve is the mean so far, and comes with it.
    of_mean = of_folds.faded(of_folds.opacity * (turn.scored if turn and not (built or turn.fold) else 1))
    if amount := STANDARD_ERROR.amount(scene):
        of_mean.faded(of_mean.opacity * amount).error_bars(x, scores.error, scores.standard_error, caps=7)
    everywhere = np.ones(len(x), bool)
    both: list[tuple[ErrorPlot, str, Floats, Role, Shape, float, float]] = [
        (of_mean, "validation error", scores.error, "error", "disc", 6, 18),
        (training, "training error", scores.training, "fit", "square", 4, 16),
    ]
    for faded, name, values, role, shape, width, size in both:
        xy = plot.place(x, values)
        faded.curve(xy, name, role, width)
        faded.estimates(xy, everywhere, role, shape, size)
        if len(known := xy[~np.isnan(values)]):
            sketch.anchors.append(Anchor(name, known, faded.opacity))
    of_mean.mark_off_scale(x, scores.error, everywhere)
    is_named = _single_out(of_folds, scene, x, scores, turn)
    earlier = scores.by_fold[: None if built or not turn else turn.fold]
    if (amount := EACH_FOLD.amount(scene)) and len(earlier):
        thin = of_folds.faded(amount * of_folds.opacity)
        sketch.add(Curves(plot.place(x, earlier), "sky", 1.5, thin.opacity), depth=0.5)
        if not is_named:
            _name_a_fold(thin, x, earlier, scores.error)


def _name_a_fold(plot: ErrorPlot, x: Floats, by_fold: Floats, mean: Floats) -> None:
    """Says what the thin curves are, on the one that is seen furthest above their mean."""
    xy, rect = plot.place(x, by_fold), plot.axes.rect
    seen = rect._replace(top=rect.top + 60).holds(xy.reshape(-1, 2)).reshape(by_fold.shape)
    lead = np.where(seen & (by_fold > mean), plot.place(x, mean)[:, 1] - xy[..., 1], 0).sum(axis=1)
    if lead.max() > 0:
        plot.name(xy[lead.argmax()], "one fold", "sky", aside=True)


def _single_out(plot: ErrorPlot, scene: Scene, x: Floats, scores: Scores, turn: Turn | None) -> bool:
    """Draws the curve of the fold that is held out, or has the touched or selected point, if there is one."""
    chosen = row_indices(scene, [plot.sketch.context.touched_row]) or selected(scene)[-1:]
    fold = turn.fold if turn else int(folds_of(scene)[chosen[0]]) if chosen else None
    if fold is None or fold >= len(scores.by_fold):
        return False
    plot = plot.faded(plot.opacity * (turn.shown * turn.scored if turn else 1))
    xy = plot.place(x, scores.by_fold[fold])
    plot.curve(xy, fold_name(scene, fold), "accent", 4.5)
    return True


def mark_choices(plot: ErrorPlot, scene: Scene, x: Floats, scores: Scores) -> str:
    """Marks the best setting and that of the rule, and returns a sentence about them."""
    if (best := scores.best) is None:
        return ""
    values, learner = axis_of(scene).values, learner_like(scene)
    plot, name = plot.faded(plot.opacity * BEST.amount(scene)), setting_name(learner, values[best])
    sentence = f" The validation error is least at {BEST.text(scene, name)}."
    if (amount := ONE_SE_RULE.amount(scene)) and (simplest := scores.within_one_standard_error) is not None:
        rule, level = plot.faded(plot.opacity * amount), scores.error[best] + scores.standard_error[best]
        line = plot.place([plot.axes.bounds.left, x[best]], [level, level])
        plot.sketch.add(Curves(line[None], "ink", 2.5, rule.opacity, 10), depth=1)
        other = setting_name(learner, values[simplest])
        sentence += f" The stiffest within one standard error is {BEST.text(scene, other)}."
        if simplest != best:
            rule.mark_best(plot.place(x[simplest], scores.error[simplest]), f"within 1 SE: {other}", "one se")
    plot.mark_best(plot.place(x[best], scores.error[best]), f"best: {name}")
    return sentence
