"""The kinds of setting that a figure can offer. Each setting gets a command and a control automatically."""

import math
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, astuple, dataclass, field, replace
from typing import Any

from hatspace.drawing.notation import without_placeholders
from hatspace.drawing.text.markup import held_back
from hatspace.errors import InputError
from hatspace.lesson.scene import Bounds, OptionValue, Scene


@dataclass(frozen=True)
class Option:
    """A value kept in a figure's panel."""

    figure: str
    name: str
    default: OptionValue
    limits: tuple[float, float] | None = None
    """The range in which a number from a file must lie, unless it is the default."""

    def accepts(self, value: object) -> bool:
        """Whether a value from a file has the default's type and is within the limits."""
        kind = (int, float) if isinstance(self.default, float) else type(self.default)
        return isinstance(value, kind) and self.is_within_limits(value)

    def is_within_limits(self, value: Any) -> bool:
        return self.limits is None or value == self.default or self.limits[0] <= value <= self.limits[1]

    def get(self, scene: Scene) -> Any:
        return scene.panel(self.figure).options.get(self.name, self.default)

    def set(self, scene: Scene, value: Any) -> Scene:
        return scene.with_options(self.figure, **{self.name: value})


class FramingOption(Option):
    """A value that a figure works out with its view, and that is kept and forgotten with that view."""

    def get(self, scene: Scene) -> Any:
        return scene.panel(self.figure).framing.get(self.name, self.default)

    def set(self, scene: Scene, value: Any) -> Scene:
        panel = scene.panel(self.figure)
        return scene.with_panel(replace(panel, framing=panel.framing | {self.name: value}))


class AutoRange:
    """The range that a figure chose, kept so that the view follows its subject until it is panned."""

    def __init__(self, figure: str) -> None:
        self.option = FramingOption(figure, "auto_range", ())
        """The range last chosen for the panel. List it in `Figure.view_options`."""

    def show(self, scene: Scene, bounds: Bounds) -> Scene:
        """The scene with this range as the view, noted as the figure's own choice."""
        return self.option.set(scene.with_view(self.option.figure, bounds), astuple(bounds))

    def untouched(self, scene: Scene) -> bool:
        """Whether the view is still the one that `show` gave it."""
        view = scene.panel(self.option.figure).view
        return view is not None and astuple(view) == self.option.get(scene)


@dataclass(frozen=True)
class SceneField:
    """A value kept in a field of the scene's `model` or `experiment`."""

    part: str
    name: str

    def get(self, scene: Scene) -> Any:
        return getattr(getattr(scene, self.part), self.name)

    def set(self, scene: Scene, value: Any) -> Scene:
        part = getattr(scene, self.part)
        # A toggle hands over a bool, where a visibility is a float.
        value = float(value) if isinstance(getattr(part, self.name), float) else value
        return replace(scene, **{self.part: replace(part, **{self.name: value})})


@dataclass(frozen=True)
class Derived:
    """A value that is read and written by functions."""

    get: Callable[[Scene], Any]
    set: Callable[[Scene, Any], Scene]


@dataclass(frozen=True, eq=False)
class Setting:
    """Anything that the user can change or run from a menu and the side panel."""

    title: str
    tip: str
    _: KW_ONLY
    name: str = ""
    """For its command's id and for `--set`. An action needs one; a value has its store's, if that has one."""
    key: str = ""
    applies: Callable[[Scene], bool] = lambda scene: True
    section: str = ""
    """A heading in the side panel that starts folded; without one it stands under the figure's name."""


@dataclass(frozen=True, eq=False)
class Action(Setting):
    """A setting that is a button: it changes the scene once."""

    run: Callable[[Scene], Scene]
    undoable: bool = True
    name: str = field(kw_only=True)


@dataclass(frozen=True, eq=False)
class Value(Setting):
    """A setting that holds a value, which is kept in its `store`."""

    store: Option | SceneField | Derived
    _: KW_ONLY
    then: Callable[[Scene], Scene] = lambda scene: scene
    """What else a change brings about, such as a new view."""

    def get(self, scene: Scene) -> Any:
        return self.store.get(scene)

    def set(self, scene: Scene, value: Any) -> Scene:
        return self.then(self.store.set(scene, value))

    def accepts(self, value: OptionValue) -> bool:
        """Whether a value from a file is one that this setting can have."""
        raise NotImplementedError


@dataclass(frozen=True, eq=False)
class Toggle(Value):
    """A setting that is on or off, and fades between the two in a transition."""

    def amount(self, scene: Scene) -> float:
        """How far it is on: 0 or 1, or in between while it fades. 0 where it does not apply."""
        amount = float(self.get(scene))
        return amount if amount and self.applies(scene) else 0.0

    def is_on(self, scene: Scene) -> bool:
        return bool(self.amount(scene))

    def accepts(self, value: OptionValue) -> bool:
        return isinstance(value, int | float) and 0 <= value <= 1


@dataclass(frozen=True, eq=False)
class Answer(Toggle):
    """A result that a figure shows unless it is held back. Its option is True by default."""

    _: KW_ONLY
    section: str = "Answers"
    after: tuple["Answer", ...] = ()
    """The answers that this one would give away, and so waits for."""

    def amount(self, scene: Scene) -> float:
        """How far it is shown: the opacity of whatever draws it. `applies` only says if it has a switch."""
        return min([float(self.get(scene)), *(each.amount(scene) for each in self.after)])

    def text(self, scene: Scene, text: str) -> str:
        """Markup for a number or a word, which is a "?" in labels and descriptions while it is held back."""
        return held_back(text, self.amount(scene))

    def where(self, applies: Callable[[Scene], bool]) -> "Answer":
        """A shared answer for the settings of a figure that does not always show it."""
        return replace(self, applies=applies)


@dataclass(frozen=True, eq=False)
class Choice(Value):
    """A setting with one of a few named values."""

    choices: dict[Any, str]
    """Each value, with its title."""

    def choices_for(self, scene: Scene) -> dict[Any, str]:
        return self.choices

    def accepts(self, value: OptionValue) -> bool:
        return value in self.choices


@dataclass(frozen=True, eq=False)
class NameChoice(Choice):
    """A choice among names in the scene, such as its terms. The first stands in for one that has gone."""

    choices: dict[Any, str] = field(default_factory=dict)
    names: Callable[[Scene], Sequence[str]] = field(kw_only=True)

    def get(self, scene: Scene) -> Any:
        names, name = self.names(scene), self.store.get(scene)
        return name if name in names or not names else names[0]

    def choices_for(self, scene: Scene) -> dict[Any, str]:
        # Escaped, so that a user's text is never taken for a placeholder.
        return {name: without_placeholders(name) for name in self.names(scene)}

    def accepts(self, value: OptionValue) -> bool:
        return isinstance(value, str)


@dataclass(frozen=True, eq=False)
class Text(Value):
    """A setting with several lines of the lecturer's own words."""

    most_letters: int
    most_lines: int
    _: KW_ONLY
    example: Callable[[Scene], str]
    """What its editor shows while it is empty."""
    whole: Callable[[Scene], Scene]
    """The scene with none of the words held back, on show while they are written outside a class."""

    def set(self, scene: Scene, value: Any) -> Scene:
        if not self.accepts(value):
            limits = f"{self.most_letters:,} letters and {self.most_lines} lines"
            raise InputError(f"the words of one slide can have at most {limits}; go on in another step")
        return super().set(scene, value)

    def accepts(self, value: OptionValue) -> bool:
        if not isinstance(value, str):
            return False
        return len(value) <= self.most_letters and len(value.splitlines()) <= self.most_lines


@dataclass(frozen=True)
class Span:
    """The range of a slider, and the map between its positions from 0 to 1 and its values."""

    low: float
    high: float
    whole: bool = False
    log: bool = False
    zero: bool = False
    """Whether, on a log scale, the lowest position means exactly 0."""

    def value(self, fraction: float) -> float:
        if self.zero and fraction <= 0:
            return 0.0
        low, high = self.low, self.high
        value = low * (high / low) ** fraction if self.log else low + (high - low) * fraction
        return round(value) if self.whole else min(max(float(f"{value:.{self._digits}g}"), low), high)

    @property
    def _digits(self) -> int:
        """The significant digits of a value: four, or more for a narrow span far from 0."""
        if self.high <= self.low:
            return 4
        return max(4, 3 + math.ceil(math.log10(max(-self.low, self.high) / (self.high - self.low))))

    def fraction(self, value: float) -> float:
        if value <= self.low or self.high <= self.low:
            return 0.0
        if self.log:
            return min(1.0, math.log(value / self.low) / math.log(self.high / self.low))
        return min(1.0, (value - self.low) / (self.high - self.low))

    def holds(self, value: float) -> bool:
        inside = self.low <= value <= self.high or (self.zero and value == 0)
        return inside and (not self.whole or isinstance(value, int))


@dataclass(frozen=True, eq=False)
class Slider(Value):
    """A setting with a number in a span, which may depend on the scene."""

    span: Span | Callable[[Scene], Span]

    def span_for(self, scene: Scene) -> Span:
        return self.span(scene) if callable(self.span) else self.span

    def accepts(self, value: OptionValue) -> bool:
        return isinstance(value, int | float) and self._holds(value)

    def _holds(self, value: float) -> bool:
        if callable(self.span):
            return not isinstance(self.store, Option) or self.store.is_within_limits(value)
        return self.span.holds(value)
