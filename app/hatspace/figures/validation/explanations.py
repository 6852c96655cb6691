"""One sentence for whatever keeps the curve from being an ordinary one."""

import numpy as np

from hatspace.drawing.notation import Notation
from hatspace.drawing.plot.axes import bounds_in
from hatspace.drawing.text.markup import rich
from hatspace.drawing.text.numbers import count
from hatspace.figures.shared.folds import FEWEST_ROWS, fold_count
from hatspace.figures.shared.lab.answers import TRAINING_ERROR
from hatspace.figures.shared.lab.wording import setting_name
from hatspace.figures.shared.results import has_one_predictor, rows_of
from hatspace.figures.shared.wording import NO_POINTS
from hatspace.figures.validation.curves import ERROR
from hatspace.figures.validation.sweep import NAME, VARIED, axis_of, learner_like, setting_of, training_size
from hatspace.lesson.scene import Scene
from hatspace.maths.validation.scores import Scores

_CLOSE = 0.01
_EXPLODED = 100
"""Times the error of the stiffest model."""


def refusal(scene: Scene) -> str:
    """Why there is nothing to draw, for a scene that cannot be validated."""
    if (n := len(rows_of(scene.data))) < FEWEST_ROWS:
        return "One point is too few to validate: holding it out leaves nothing to fit." if n else NO_POINTS
    return "Of the lab's learners only nearest neighbours are validated: choose a setting under Validate."


def explanation(scene: Scene, notation: Notation, scores: Scores, is_undefined_here: bool) -> str:
    """The sentence; nothing for an ordinary curve. The last flag is about the setting at the marker."""
    rows, values, learner = rows_of(scene.data), axis_of(scene).values, learner_like(scene)
    if has_one_predictor(scene) and rows.x.min() == rows.x.max() and scene.model.intercept:
        if VARIED.get(scene) == "k":
            return rich("All *x* are equal, so no point is nearer than another.")
        return rich("All *x* are equal, so no curve can do better than the mean.")
    if rows.y.min() == rows.y.max() and scene.model.intercept:
        return rich("All *y* are equal, so no fit misses.")
    undefined = np.flatnonzero(np.isnan(scores.error))
    if scores.unscored < len(rows) and (len(undefined) or is_undefined_here):
        name = setting_name(learner, values[undefined[0]] if len(undefined) else setting_of(scene))
        if VARIED.get(scene) == "k":
            return f"A fold leaves only {count(training_size(scene), 'point')}, too few for {name}."
        where = f"From {name} on" if VARIED.get(scene) == "degree" else f"At {name}"
        if fold_count(scene) == len(rows):
            return f"{where}, a point has {notation.rich('[[leverage]]')} = 1: the others cannot predict it."
        return f"{where}, a fold leaves too few distinct points to fix the fit."
    if scores.unscored:
        who = "1 point is" if scores.unscored == 1 else f"{scores.unscored:,} points are"
        return f"{who} not scored: no other fold has the same level."
    exploded = np.flatnonzero(scores.error > _EXPLODED * scores.error[0])
    if len(exploded) and ERROR.amount(scene):
        first, top = exploded[0], bounds_in(NAME, scene).top
        while first > (scores.best or 0) + 1 and scores.error[first - 1] > top:
            first -= 1  # The class sees it begin where the curve leaves the plot.
        return f"From {setting_name(learner, values[first])} the error explodes: the fit swings wildly."
    if ERROR.amount(scene) and TRAINING_ERROR.amount(scene) and len(rows) >= 1 / _CLOSE:
        coincide = np.abs(scores.error - scores.training) < _CLOSE * scores.error
        return "With so many points, the two errors all but coincide." * bool(coincide.all())
    return ""
