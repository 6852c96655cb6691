"""Settings by name, as in FIGURE.OPTION=VALUE: for the command line and Python, which have no controls."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice
from typing import Any

from hatspace.drawing.notation import GEOMETRY
from hatspace.errors import InputError, require_choice
from hatspace.figures.registry import FIGURES, figure_named
from hatspace.figures.scenes import ALL_ANSWERS, answers_switch, refit_views, showing, with_initial_views
from hatspace.figures.settings import Answer, Choice, Derived, Option, Slider, Span, Toggle, Value
from hatspace.figures.slide import Slide
from hatspace.lesson.lesson import Lesson
from hatspace.lesson.scene import Scene

ALL = "all"
"""In the place of a figure's name: whichever figures are on show."""

_FLAGS = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(("false", "no", "off", "0"), False)
_ANY_COUNT = 10**9


@dataclass(frozen=True)
class Assignment:
    """A value, as it was typed, for one option of a figure."""

    figure: str
    option: str
    text: str

    def __str__(self) -> str:
        return f"{self.figure}.{self.option}"

    @property
    def settings(self) -> list[Value]:
        return options_of(self.figure)[self.option]


@cache
def options_of(figure: str) -> dict[str, list[Value]]:
    """A figure's settings that have a value, by name. Settings of one name apply to different scenes."""
    if figure == ALL:
        return {ALL_ANSWERS.name: [ALL_ANSWERS]}
    settings = [each for each in figure_named(figure).settings if isinstance(each, Value)]
    settings += figure_named(figure).typed
    if any(isinstance(each, Answer) for each in settings):
        settings.sort(key=lambda each: isinstance(each, Answer))
        settings.append(answers_switch(lambda scene: (figure,)))
    options: dict[str, list[Value]] = {}
    for setting in settings:
        stored = "" if isinstance(setting.store, Derived) else setting.store.name.removesuffix("_shown")
        options.setdefault(_key(setting.name or stored or setting.title), []).append(setting)
    for option in figure_named(figure).state:
        if type(option.default) is int and option.name not in options:
            low, high = option.limits or (0, _ANY_COUNT)
            span = Span(low, min(high, _ANY_COUNT), whole=True)
            options[option.name] = [Slider("As in a lesson file", "", option, span)]
    return options


def assignment_from(typed: str) -> Assignment:
    """Reads FIGURE.OPTION=VALUE, and refuses whatever is wrong in any scene."""
    if not (parts := re.fullmatch(r"([^.=]+)\.([^=]+)=(.*)", typed, re.DOTALL)):
        raise InputError(f"{typed[:60]!r} is not FIGURE.OPTION=VALUE, such as data.pairs=false")
    figure, option = _key(parts[1]) or parts[1], _key(parts[2]).removesuffix("-shown") or parts[2]
    require_choice("figure", figure, (*FIGURES, ALL))
    if option not in (options := options_of(figure)):
        choices = ", ".join(options) or "it has none"
        raise InputError(f"the figure {figure!r} has no option {option[:60]!r}; its options: {choices}")
    assignment = Assignment(figure, option, parts[3])
    if len(assignment.settings) == 1:
        _value(assignment, assignment.settings[0], None)
    return assignment


def values_of(setting: Value, scene: Scene | None = None) -> str:
    """What a setting accepts, in words. Without a scene, a range that depends on one is left out."""
    if isinstance(setting, Toggle):
        return "true or false"
    if isinstance(setting, Choice):
        choices = setting.choices_for(scene) if scene else setting.choices
        return "one of " + ", ".join(map(str, choices)) if choices else "a name"
    if not isinstance(setting, Slider):
        return "text"
    if (span := _span(setting, scene)) is None:
        return "a number"
    kind = "0, or a number" if span.zero else "a whole number" if span.whole else "a number"
    return f"{kind} from {span.low:.10g} " + ("up" if span.high == _ANY_COUNT else f"to {span.high:.10g}")


def assigned(scenes: Iterable[Scene], assignments: Sequence[Assignment]) -> list[Scene]:
    """The scenes, each changed as the controls would change it.

    A scene without the control is passed over. A value is refused if no scene can take it.
    """
    changed, refusals, taken = [], {}, set()
    for scene in scenes:
        # Answers last, since the other options decide which are on show.
        waiting = sorted(assignments, key=lambda each: each.settings[0].section == Answer.section)
        # One may need a later one first, as k needs the learner that has it.
        while waiting:
            for assignment in (before := list(waiting)):
                try:
                    scene = _with_assignment(scene, assignment)
                except InputError as error:
                    refusals[assignment] = error
                else:
                    waiting.remove(assignment)
                    taken.add(assignment)
            if waiting == before:
                break
        for assignment in waiting:
            if assignment.figure in scene.shown and _control(scene, assignment):
                raise refusals[assignment]
        changed.append(scene)
    for assignment, refusal in refusals.items():
        if assignment not in taken:
            raise refusal
    return changed


def assigned_slides(
    slides: tuple[Slide, ...], figures: Sequence[str], assignments: Sequence[Assignment]
) -> tuple[Slide, ...]:
    """The slides of an export, which shows `figures` in place of their own if there are any."""
    if not assignments:
        return slides
    scenes = assigned((showing(slide.scene, figures or slide.scene.shown) for slide in slides), assignments)
    return tuple(replace(slide, scene=scene) for slide, scene in zip(slides, scenes, strict=True))


def assigned_lesson(lesson: Lesson, assignments: Sequence[Assignment]) -> Lesson:
    scenes = iter(assigned((scene for step in lesson.steps for scene in step.scenes), assignments))
    steps = (step.with_scenes(islice(scenes, len(step.scenes))) for step in lesson.steps)
    return replace(lesson, steps=tuple(steps))


def _key(words: str) -> str:
    """A name in one spelling: lower case, with hyphens between its words."""
    return "-".join(re.findall(r"[a-z0-9]+", words.lower()))


def _span(slider: Slider, scene: Scene | None) -> Span | None:
    if not callable(slider.span):
        return slider.span
    return slider.span(scene) if scene else None


def _control(scene: Scene, assignment: Assignment) -> Value | None:
    """The setting that the figure would offer for this scene, if it were shown alone."""
    alone = scene if assignment.figure == ALL else replace(scene, shown=(assignment.figure,))
    return next((each for each in assignment.settings if each.applies(alone)), None)


def _with_assignment(scene: Scene, assignment: Assignment) -> Scene:
    first = assignment.settings[0]
    # An option of a panel can wait there until it applies. Any other could change something else.
    harmless = isinstance(first.store, Option) or first.section == Answer.section
    if not (setting := _control(scene, assignment) or (first if harmless else None)):
        title = GEOMETRY.plain(first.title)
        raise InputError(f"{assignment} ({title}) does not apply with this data and the other options")
    value = _value(assignment, setting, scene)
    if setting.get(scene) == value and setting.section != Answer.section:
        return scene
    return refit_views(setting.set(with_initial_views(scene), value))


def _value(assignment: Assignment, setting: Value, scene: Scene | None) -> Any:
    """The typed value as the setting holds it."""
    word = assignment.text.strip().lower()
    if isinstance(setting, Toggle):
        if word in _FLAGS:
            return _FLAGS[word]
    elif isinstance(setting, Choice):
        choices = setting.choices_for(scene) if scene else setting.choices
        if assignment.text in choices or not choices:
            return assignment.text
        by_title = {GEOMETRY.plain(title).lower(): value for value, title in choices.items()}
        if word in (known := by_title | {str(value).lower(): value for value in choices}):
            return known[word]
    elif isinstance(setting, Slider):
        with suppress(ValueError):
            number, span = float(word.replace("−", "-")), _span(setting, scene)
            value = int(number) if span and span.whole and number.is_integer() else number
            if span is None or span.holds(value):
                return value
    else:
        return assignment.text
    raise InputError(f"{assignment} must be {values_of(setting, scene)}, not {assignment.text[:40]!r}")
