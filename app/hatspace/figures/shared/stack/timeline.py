"""The `stack` animation, and the phases that every figure keeps time with."""

from dataclasses import dataclass, replace

from hatspace.drawing.easing import phase
from hatspace.drawing.labels.notes import note_lines
from hatspace.drawing.marks import Role
from hatspace.drawing.picture import DrawContext
from hatspace.drawing.sketch import Sketch
from hatspace.figures.base import Animation
from hatspace.figures.registry import figure_named, shared_option
from hatspace.figures.shared.hypothesis import shows_cone
from hatspace.figures.shared.results import is_straight, is_weighted, rows_of
from hatspace.figures.shared.stack.numbering import UPRIGHT, is_literal
from hatspace.lesson.scene import Scene

BUILDS = (0.0, 0.34), (0.34, 0.5), (0.5, 0.66)
"""When y, 1 and x are made."""
SWEEP, TURN = (0.66, 0.88), (0.88, 1.0)
RISE, TRAVEL, LAY, ADD, JOIN = (0.0, 0.16), (0.2, 0.46), (0.44, 0.64), (0.68, 0.86), (0.82, 0.96)
"""The parts of a build: the heights rise, travel, take their places, add up, and give way to the arrow."""
LAST_NOTE_ENDS = 0.97
_NOTE_FADES = 0.008
_PARTS = tuple(shared_option(name, True) for name in ("y", "columns", "plane"))


def _prepare(scene: Scene) -> Scene:
    """The scene as the animation leaves it, so that nothing jumps when it stops."""
    if UPRIGHT.figure not in scene.shown:
        return scene
    for part in _PARTS:
        scene = scene if part.get(scene) else part.set(scene, True)
    # A new view, since a drag may have tilted the floor, and the upright axes are clearest from home.
    return (
        figure_named(UPRIGHT.figure).initial_view(UPRIGHT.set(scene, False)) if is_literal(scene) else scene
    )


STACK = Animation(
    "stack",
    "Stack the heights into a vector",
    13.0,
    prepare=_prepare,
    applies=lambda scene: (
        is_straight(scene)
        and not is_weighted(scene)
        and len(rows_of(scene.data)) >= 3
        and not shows_cone(scene)
    ),
)

Note = tuple[float, str, Role]
"""The progress at which a sentence begins, the sentence, and its colour."""


@dataclass(frozen=True)
class Moment:
    """A moment of the animation, before its end."""

    progress: float

    @property
    def building(self) -> int | None:
        """Which of y, 1 and x is being made."""
        return next((index for index, (_, end) in enumerate(BUILDS) if self.progress < end), None)

    def built(self, index: int) -> float:
        """How far a build has come, without easing: from 0 to 1."""
        start, end = BUILDS[index]
        return min(1.0, max(0.0, (self.progress - start) / (end - start)))

    @property
    def swept(self) -> float:
        """How far the sweep has come, without easing: from 0 to 1."""
        return min(1.0, max(0.0, (self.progress - SWEEP[0]) / (SWEEP[1] - SWEEP[0])))

    @property
    def mixture_shown(self) -> float:
        return phase(self.swept, 0, 0.06) * (1 - phase(self.swept, 0.92, 1))

    @property
    def turned(self) -> float:
        return phase(self.progress, *TURN)

    @property
    def restored(self) -> float:
        """The opacity of what the animation has put aside, such as the fit."""
        return phase(self.progress, 0.94, 1)

    def write_note(self, notes: list[Note], sketch: Sketch) -> None:
        """Writes the sentence that is due at the foot of the sketch, where nothing may push it away."""
        index = max(k for k, note in enumerate(notes) if note[0] <= self.progress)
        start, text, role = notes[index]
        end = notes[index + 1][0] if index + 1 < len(notes) else LAST_NOTE_ENDS
        since = self.progress - start if index else 1.0
        opacity = phase(min(since, end - self.progress), 0, _NOTE_FADES)
        area = sketch.area.inset(10)
        for label in note_lines([(text, role)], area, sketch.measure) if text and opacity else ():
            sketch.write(replace(label, opacity=opacity), area.width)


def moment_of(scene: Scene, context: DrawContext) -> Moment | None:
    """The moment on show. There is none on the last frame, which is the picture at rest."""
    progress = context.during(STACK.name)
    return (
        Moment(max(0.0, progress)) if progress is not None and progress < 1 and STACK.applies(scene) else None
    )


def guess_has_fixed_width(context: DrawContext) -> bool:
    """Whether a guess's numbers must keep their width. Other animations may move it, but not this one."""
    return context.editing if context.animation == STACK.name else context.fixed_width


def progress_at(index: int, built: float) -> float:
    """The progress at which a build has come so far."""
    start, end = BUILDS[index]
    return start + built * (end - start)


def without_answers(scene: Scene, moment: Moment) -> Scene:
    """The scene with the guess and the true line put aside until the end."""
    model = scene.model
    truth = model.truth if moment.restored > 0.5 else None
    return scene.with_model(guess_shown=model.guess_shown * phase(moment.restored, 0.3, 1), truth=truth)
