"""What must hold after any sequence of events."""

import re
from dataclasses import replace

import numpy as np

from hatspace.drawing.marks import Curves, Image, Label, Points, Polygons, Segments
from hatspace.drawing.text.markup import unstyled
from hatspace.figures.scenes import check_panels, without_views
from hatspace.lesson.format.checks import check_lesson
from hatspace.lesson.lesson import Lesson, Step
from support.pictures import marks

_NO_NUMBER = re.compile(r"(?<![a-z])(nan|inf)(?![a-z])", re.IGNORECASE)
_UNDONE = "data", "model", "experiment", "shown", "ink", "callouts"
_COORDINATES = {Points: "xy", Segments: "ends", Polygons: "corners", Image: "values"}


def check_frame(app):
    """Fails on a logged error, a scene that could not be saved, or a mark that is not made of numbers."""
    errors, app.errors[:] = list(app.errors), []
    assert not errors, errors[0]
    check_lesson(Lesson((Step(app.scene),)))  # Whatever can be reached can be saved.
    check_panels(app.scene)
    for name, shown in app.panels.items():
        for mark in marks(shown.picture):
            if isinstance(mark, Label):
                assert not _NO_NUMBER.search(unstyled(mark.text)), f"{name} says {mark.text!r}"
                assert np.isfinite(mark.at).all(), f"{name} has {mark.text!r} at {mark.at}"
            elif isinstance(mark, Curves):  # NaN breaks a curve.
                assert not np.isinf(mark.xy).any(), f"{name} has a curve ({mark.role}) at infinity"
            elif field := _COORDINATES.get(type(mark)):
                values = getattr(mark, field)
                assert np.isfinite(values).all(), f"{name} has {field} ({mark.role}) that are no numbers"


def undoable_state(lesson):
    """All that undo answers for: not the views, the selection, the step on show or its reveals."""
    state = lesson.now()
    scenes = [state.scene_at(step_id) for step_id in state.ids] or [state.scene()]
    found = {"steps": [step.with_scenes([None] * len(step.scenes)) for step in state.steps.values()]}
    for step_id in state.ids:
        # A step that keeps the points opens on those, whatever it holds itself.
        planned = replace(state, improvised={}).scene_at(step_id)
        scenes += [planned, *replace(state, current=step_id).shown_step.scenes[1:]]
    for index, scene in enumerate(scenes):
        scene = without_views(replace(scene, selection=()))
        found |= {(index, part): getattr(scene, part) for part in _UNDONE}
        found |= {(index, panel.figure): panel.options for panel in scene.panels if panel.options}
    return found


def assert_same_state(found, wanted, what):
    differing = [key for key in found | wanted if found.get(key) != wanted.get(key)]
    for key in differing:
        one, other = str(found.get(key)), str(wanted.get(key))
        same = next((k for k, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), 0)
        start = max(0, same - 100)
        raise AssertionError(f"{what} left {key} as {one[start:]:.400}, not {other[start:]:.400}")
