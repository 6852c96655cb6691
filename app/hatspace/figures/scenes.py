"""What the figures of a scene do to it or say about it as a whole: views, settings, animations, checks."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache

from hatspace.drawing.camera import check_camera
from hatspace.drawing.notation import Notation
from hatspace.drawing.plot.axes import check_bounds
from hatspace.errors import InputError
from hatspace.figures.base import Animation
from hatspace.figures.registry import figure_named, shown_figures
from hatspace.figures.settings import Answer, Derived, FramingOption, Option, Setting, Text, Toggle, Value
from hatspace.lesson.data import Data
from hatspace.lesson.scene import MAX_SHOWN, Bounds, Camera, Panel, Scene
from hatspace.tasks.schedulers import Scheduler


def with_initial_views(scene: Scene) -> Scene:
    """The scene with a view for each shown panel that lacks one, as drawing needs."""
    for name in scene.shown:
        view = scene.panel(name).view
        # A camera that was written by hand need only say where it stands.
        if view is None or (isinstance(view, Camera) and view.box is None):
            scene = figure_named(name).initial_view(scene).with_position_of(name, view)
        else:
            scene = figure_named(name).complete_view(scene)
    return scene


def without_views(scene: Scene, names: Iterable[str] | None = None) -> Scene:
    """The scene without the views of these panels, or of all."""
    for name in [panel.figure for panel in scene.panels] if names is None else names:
        chosen = {option.name for option in figure_named(name).view_options}
        options = {key: value for key, value in scene.panel(name).options.items() if key not in chosen}
        scene = scene.with_panel(Panel(name, options))
    return scene


def refit_views(scene: Scene) -> Scene:
    """The scene after an edit, with a new view wherever the subject has left the old one."""
    scene = with_initial_views(scene)
    for name in scene.shown:
        scene = figure_named(name).refit_view(scene)
    return scene


def with_other_data(scene: Scene, data: Data) -> Scene:
    """The scene on data in other units: the same figures and layers, but no views, guess or truth."""
    return without_views(replace(scene.in_other_units(), data=data))


def showing(scene: Scene, names: Iterable[str]) -> Scene:
    """The scene with these figures shown, each with a view."""
    shown = tuple(dict.fromkeys(names))
    if not 1 <= len(shown) <= MAX_SHOWN:
        raise InputError(f"one to {MAX_SHOWN} figures can be shown together, not {len(shown)}")
    return with_initial_views(replace(scene, shown=shown))


def answers_switch(figures: Callable[[Scene], Iterable[str]]) -> Toggle:
    """A switch for all the answers that some figures have on show. It is on while none is held back."""

    def answers(scene: Scene) -> list[Answer]:
        settings = (each for name in figures(scene) for each in figure_named(name).settings)
        return [each for each in settings if isinstance(each, Answer)]

    def on_show(scene: Scene) -> list[Answer]:
        return [each for each in answers(scene) if each.applies(scene)]

    def with_all(scene: Scene, shown: bool) -> Scene:
        for answer in answers(scene) if shown else on_show(scene):
            if answer.get(scene) != shown:
                scene = answer.set(scene, shown)
        return scene

    return Toggle(
        "All answers",
        "Holds back every answer on show, or shows them all",
        Derived(lambda scene: all(each.get(scene) for each in on_show(scene)), with_all),
        name="answers",
        key="Shift+A",
        applies=lambda scene: bool(on_show(scene)),
        section=Answer.section,
    )


ALL_ANSWERS = answers_switch(lambda scene: scene.shown)


def settings_of(scene: Scene) -> dict[Setting, str]:
    """Each setting of the shown figures, once, with the first figure that offers it. Answers come first."""
    settings: dict[Setting, str] = {}
    for name in scene.shown:
        for setting in figure_named(name).settings:
            settings.setdefault(setting, name)
    copies: dict[object, list[Answer]] = {}
    for answer in (each for each in settings if isinstance(each, Answer)):
        copies.setdefault(answer.store, []).append(answer)
    answers: dict[Setting, str] = {_as_one(*same): settings[same[0]] for same in copies.values()}
    others = {each: name for each, name in settings.items() if not isinstance(each, Answer)}
    return {ALL_ANSWERS: next(iter(answers.values()))} | answers | others if answers else others


@cache
def _as_one(first: Answer, *others: Answer) -> Answer:
    """One switch for an answer that several figures show, each under its own conditions."""
    return (
        first.where(lambda scene: any(each.applies(scene) for each in (first, *others))) if others else first
    )


def has_other_words(old: Scene, new: Scene) -> bool:
    """Whether a text that the lecturer writes differs between the two."""
    return any(isinstance(each, Text) and each.get(old) != each.get(new) for each in settings_of(new))


def animations_of(scene: Scene) -> dict[str, Animation]:
    """The animations that apply to the scene, by name. The default is first."""
    found = [each for name in scene.shown for each in figure_named(name).animations if each.applies(scene)]
    return {each.name: each for each in (*(each for each in found[::-1] if each.is_default), *found)}


def uses_points(scene: Scene) -> bool:
    return any(figure_named(name).uses_points(scene) for name in scene.shown)


def is_on_data(scene: Scene, figure: str) -> bool:
    """Whether ink or a callout on this figure, or on none, is about the scene's data."""
    return bool(figure) and figure_named(figure).uses_points(scene)


def plots_data(scene: Scene) -> bool:
    """Whether a shown figure plots the table's points as they are."""
    return any(figure.plots_data for figure in shown_figures(scene))


def takes_text(figure: str) -> bool:
    """Whether a figure shows words that the lecturer writes."""
    return any(isinstance(setting, Text) for setting in figure_named(figure).settings)


def heading_of(scene: Scene, notation: Notation) -> str:
    """The first heading among the shown figures, in plain text; empty if none has one."""
    return next(filter(None, (figure.heading(scene, notation) for figure in shown_figures(scene))), "")


def advanced(scene: Scene, direction: int) -> Scene | None:
    """The scene at the next or previous line of whichever figure has one; None if none has."""
    steps = (figure_named(name).advance(scene, direction) for name in scene.shown)
    return next((step for step in steps if step is not None), None)


def latex_writer(scene: Scene) -> Callable[[Scene, Scheduler, Notation], str] | None:
    """The `Figure.latex` of the first shown figure that has one."""
    return next((figure.latex for figure in shown_figures(scene) if figure.latex), None)


def option_settings(name: str) -> dict[str, Value]:
    """The settings of a figure that are kept in its own panel."""
    return {
        setting.store.name: setting
        for setting in figure_named(name).settings
        if isinstance(setting, Value) and isinstance(setting.store, Option) and setting.store.figure == name
    }


def check_panels(scene: Scene) -> None:
    """Raises InputError for a scene from a file whose figures could not draw it."""
    for name in {*scene.shown, *(panel.figure for panel in scene.panels)}:
        figure, panel = figure_named(name), scene.panel(name)
        options = {option.name: option for option in figure.state} | option_settings(name)
        for key, value in panel.options.items():
            if key not in options:
                raise InputError(f"the figure {name!r} has no option {key!r}")
            if not options[key].accepts(value):
                raise InputError(f"the option {key!r} of the figure {name!r} cannot be {value!r:.80}")
        framing = {each.name: each for each in figure.view_options if isinstance(each, FramingOption)}
        for key, value in panel.framing.items():
            if key not in framing or not framing[key].accepts(value):
                raise InputError(f"the view of the figure {name!r} cannot have {key!r} as {value!r}")
        if figure.view_type is Bounds:
            check_bounds(name, scene)
        elif figure.view_type:
            check_camera(name, figure.view_type, scene)
        figure.check(scene)
