"""Turns the settings of the shown figures into changes of the stage, and into commands."""

from functools import partial
from typing import TYPE_CHECKING, Any

from hatspace.figures.registry import FIGURES
from hatspace.figures.scenes import settings_of
from hatspace.figures.settings import Action, Choice, Setting, Toggle, Value
from hatspace.ui.commands import Command
from hatspace.ui.stage import GLIDE, Stage

if TYPE_CHECKING:
    from hatspace.ui.window import Window


def run_action(stage: Stage, action: Action) -> None:
    if action.undoable:
        stage.edit(action.title, action.run)
    else:
        stage.look(action.run, GLIDE)


def leave_finished_animation(stage: Stage) -> None:
    """Its last frame would hide the change that is about to be made."""
    if stage.playback.finished:
        stage.playback.stop()


def set_value(stage: Stage, setting: Value, value: Any) -> None:
    leave_finished_animation(stage)
    stage.edit(setting.title, lambda scene: setting.set(scene, value))


def _commands_for(stage: Stage, setting: Setting, figure: str) -> list[Command]:
    menu = f"Layers/{setting.section}" if setting.section else "Layers"
    group = 100 * bool(setting.section) + list(FIGURES).index(figure) * (not setting.section)
    make = partial(
        Command, tip=setting.tip, enabled=lambda: setting.applies(stage.scene), vanishes=True, group=group
    )
    keys = (setting.key,) if setting.key else ()
    if isinstance(setting, Action):
        return [make(menu, setting.title, partial(run_action, stage, setting), keys=keys)]
    if isinstance(setting, Toggle):
        return [
            make(
                menu,
                setting.title,
                lambda: set_value(stage, setting, not setting.get(stage.scene)),
                keys=keys,
                checked=lambda: bool(setting.get(stage.scene)),
            )
        ]
    if isinstance(setting, Choice) and keys:
        return [make(menu, f"Next: {setting.title.lower()}", partial(_cycle, stage, setting), keys=keys)]
    return []


def _cycle(stage: Stage, setting: Choice) -> None:
    values = list(setting.choices)
    set_value(stage, setting, values[(values.index(setting.get(stage.scene)) + 1) % len(values)])


def install(window: "Window") -> list[Command]:
    stage = window.stage
    offered_for: tuple[str, ...] = ()

    def follow() -> None:
        nonlocal offered_for
        if offered_for != stage.scene.shown:
            offered_for = stage.scene.shown
            settings = settings_of(stage.scene).items()
            window.commands.offer(
                "layers", [each for item in settings for each in _commands_for(stage, *item)]
            )
            window.commands.refresh()

    stage.changed.connect(follow)
    follow()
    return []
