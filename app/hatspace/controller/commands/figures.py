"""What the picker of figures does, and the Layers menu, which is made from their settings."""

from functools import partial

from hatspace.controller.commands.table import Command
from hatspace.controller.scene.editor import SceneEditor
from hatspace.controller.scene.settings import run_action, set_value
from hatspace.figures.registry import ARRANGEMENTS, FIGURES
from hatspace.figures.scenes import settings_of, showing
from hatspace.figures.settings import Action, Choice, Derived, Setting, Toggle, Value
from hatspace.lesson.scene import MAX_SHOWN


def commands(editor: SceneEditor) -> list[Command]:
    def show(names: tuple[str, ...]) -> None:
        editor.maximise("")
        editor.edit("Choose figures", lambda scene: showing(scene, names), glide=0)

    def arrangement(number: int, title: str, names: tuple[str, ...]) -> Command:
        return Command(
            f"figures.arrange.{'+'.join(names)}",
            "Figures",
            title,
            partial(show, names),
            ", ".join(FIGURES[name].title for name in names),
            keys=(f"Ctrl+{number}",) if number < 10 else (),
            checked=lambda: editor.scene.shown == names,
            order=1,
        )

    def single(name: str) -> Command:
        def toggled() -> tuple[str, ...]:
            shown = editor.scene.shown
            return tuple(each for each in shown if each != name) if name in shown else (*shown, name)

        return Command(
            f"figures.show.{name}",
            "Figures",
            f"Show: {FIGURES[name].title}",
            lambda: show(toggled()),
            f"Add or remove this figure; up to {MAX_SHOWN} show together",
            checked=lambda: name in editor.scene.shown,
            enabled=lambda: 1 <= len(toggled()) <= MAX_SHOWN,
        )

    def alone(name: str) -> Command:
        return Command(
            f"figures.only.{name}",
            "Figures",
            f"Show only: {FIGURES[name].title}",
            partial(show, (name,)),
            FIGURES[name].summary,
        )

    return [
        *(arrangement(number, *each) for number, each in enumerate(ARRANGEMENTS.items(), 1)),
        *map(single, FIGURES),
        *map(alone, FIGURES),
    ]


def layer_commands(editor: SceneEditor) -> list[Command]:
    """A command for each action and toggle of the figures on show, and for each choice that has a key."""
    found = (_command_for(editor, *item) for item in settings_of(editor.scene).items())
    return list(filter(None, found))


def _command_for(editor: SceneEditor, setting: Setting, figure: str) -> Command | None:
    make = partial(
        Command,
        f"layers.{figure}.{_name_of(setting)}",
        f"Layers/{setting.section}" if setting.section else "Layers",
        tip=setting.tip,
        keys=(setting.key,) if setting.key else (),
        enabled=lambda: setting.applies(editor.scene),
        vanishes=True,
        order=100 if setting.section else list(FIGURES).index(figure),
    )
    if isinstance(setting, Action):
        return make(setting.title, partial(run_action, editor, setting))
    if isinstance(setting, Toggle):
        return make(
            setting.title,
            lambda: set_value(editor, setting, not setting.get(editor.scene)),
            checked=lambda: bool(setting.get(editor.scene)),
        )
    if isinstance(setting, Choice) and setting.key:
        return make(f"Next: {setting.title.lower()}", partial(_cycle, editor, setting))
    return None


def _name_of(setting: Setting) -> str:
    if isinstance(setting, Value) and not isinstance(setting.store, Derived):
        return setting.name or setting.store.name
    return setting.name


def _cycle(editor: SceneEditor, setting: Choice) -> None:
    values = list(setting.choices_for(editor.scene))
    set_value(editor, setting, values[(values.index(setting.get(editor.scene)) + 1) % len(values)])
