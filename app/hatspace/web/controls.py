"""The commands, keys and settings that a page offers, and what the page is told of them."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from hatspace.controller.commands.table import Command
from hatspace.controller.controller import Controller
from hatspace.controller.scene import settings
from hatspace.errors import InputError
from hatspace.figures.base import Animation
from hatspace.figures.settings import Action, Choice, Setting, Slider, Toggle
from hatspace.lesson.scene import Scene
from hatspace.maths.lab.learners import LEARNERS
from hatspace.web.fixed_results import may_need_sklearn
from hatspace.web.resetting import reset

_OFFERED = (
    *("clicker.", "present.next", "present.back", "present.blank", "step.first", "step.last"),
    *("lesson.restart", "edit.", "points.", "select.", "nudge.", "play.", "layers."),
    *("view.fit", "view.zoom-", "view.pan.", "view.maximise", "view.next-figure", "view.sway", "view.dark"),
    "ink.",
)
"""How the ids begin. The rest would edit the lesson, or need a window."""
_BROWSERS_KEYS = {"Ctrl+L", "Ctrl+D", "Ctrl+P", "Ctrl++", "Ctrl+=", "Ctrl+-", "F3", "F6"}
_OTHER_KEYS = {"view.zoom-in": ("=",), "view.zoom-out": ("-",), "view.next-figure": ("\\",)}
_TITLES = {
    "lesson.restart": ("Start afresh", "Put away all your changes, and go to the first step"),
    "present.blank": ("Blank the screen", "Black, until this key or the clicker is pressed"),
    "present.next": ("Next", "As PgDown"),
    "present.back": ("Back", "As PgUp"),
}


def _is_enabled(command: Command) -> bool:
    return command.enabled is None or command.enabled()


def _keys_of(command: Command) -> list[str]:
    return [*(key for key in command.keys if key not in _BROWSERS_KEYS), *_OTHER_KEYS.get(command.id, ())]


class Controls:
    """`is_possible` says whether a scene can be drawn with the results that the page has."""

    def __init__(self, controller: Controller, is_possible: Callable[[Scene], bool]) -> None:
        self._controller, self._editor, self._is_possible = controller, controller.editor, is_possible
        tip = "Return to the lecturer's scene"
        self._reset = Command(
            "step.revert", "", "Reset", partial(reset, controller.lesson), tip, keys=("F4",)
        )
        self._editor.offers = self._is_offered

    def _is_offered(self, animation: Animation) -> bool:
        """Whether it is on show, is played by a click up to the next, or turns nothing on."""
        editor, step = self._editor, self._controller.lesson.state.step
        clicks = step.clicks[: editor.clicks_made + 1] if step else ()
        names = editor.playback.name, *(click.animation for click in clicks)
        if animation.name in names:
            return True
        scene = editor.scene
        # One that moves the guess to the best line would give a hidden fit away.
        spoils_nothing = scene.model.fit_shown > 0 or animation.at(scene, 1.0) == scene
        return spoils_nothing and animation.prepare(scene) == scene

    def _commands(self) -> list[Command]:
        offered = (
            each for each in self._controller.commands.commands.values() if each.id.startswith(_OFFERED)
        )
        return [self._reset, *offered]

    def _settings(self) -> dict[tuple[str, bool], dict[str, Setting]]:
        """Those that apply, by section and by id. The lecturer's words are not among them."""
        scene = self._editor.scene
        return {
            section: {
                f"{section[0]}/{index}": each
                for index, each in enumerate(found)
                if isinstance(each, Toggle | Choice | Slider | Action) and each.applies(scene)
            }
            for section, found in settings.sections_of(scene).items()
        }

    # Acting

    def run(self, command_id: str) -> None:
        self._run_first(each for each in self._commands() if each.id == command_id)

    def press(self, key: str) -> None:
        jumping = self._controller.jumping
        if jumping.wants(key):
            jumping.press(key)
            return
        jumping.interrupt()
        if key == "Esc":
            self._controller.tools.take("")
        else:
            self._run_first(each for each in self._commands() if key in _keys_of(each))

    def _run_first(self, commands: Iterable[Command]) -> None:
        if command := next(filter(_is_enabled, commands), None):
            command.run()

    def set(self, setting_id: str, value: Any, held: bool | None) -> None:
        """A setting that has gone since the page was told of it is passed over."""
        editor = self._editor
        setting = next((each[setting_id] for each in self._settings().values() if setting_id in each), None)
        if isinstance(setting, Action):
            settings.run_action(editor, setting)
        elif isinstance(setting, Toggle):
            settings.set_value(editor, setting, bool(value))
        elif isinstance(setting, Choice):
            for choice in list(setting.choices_for(editor.scene))[int(value) :][:1]:
                settings.set_value(editor, setting, choice)
        elif isinstance(setting, Slider):
            position = min(max(0, int(value)), settings.positions_of(setting.span_for(editor.scene)))
            if held and not editor.in_gesture:
                editor.begin_gesture()
            (settings.drag_slider if editor.in_gesture else settings.step_slider)(editor, setting, position)
            if not held:
                editor.end_gesture(setting.title)

    # Describing

    def record(self) -> dict[str, Any]:
        plain, commands = self._controller.display.notation.plain, self._commands()
        sections = [
            {
                "title": plain(title),
                "open": opened,
                "settings": [self._setting(*each) for each in found.items()],
            }
            for (title, opened), found in self._settings().items()
            if found
        ]
        return {
            "commands": {each.id: self._command(each) for each in commands if not each.vanishes},
            "keys": [
                *"0123456789",
                *(key for each in commands if _is_enabled(each) for key in _keys_of(each)),
            ],
            "sections": sections,
            "animations": [(name, plain(each.title)) for name, each in self._editor.animations.items()],
        }

    def _command(self, command: Command) -> dict[str, Any]:
        title, tip = _TITLES.get(command.id, (command.title, command.tip))
        state = {"enabled": _is_enabled(command), "checked": command.checked and command.checked()}
        return {"title": title, "tip": tip, "keys": _keys_of(command)} | state

    def _setting(self, setting_id: str, setting: Setting) -> dict[str, Any]:
        scene, plain = self._editor.scene, self._controller.display.notation.plain
        record: dict[str, Any] = {"id": setting_id, "title": plain(setting.title), "tip": plain(setting.tip)}
        record["key"] = setting.key
        if isinstance(setting, Action):
            return record | {"kind": "action", "enabled": self._allows(lambda: setting.run(scene))}
        assert isinstance(setting, Toggle | Choice | Slider)
        value = setting.get(scene)

        def allows(other: Any) -> bool:
            return self._allows(lambda: setting.set(scene, other), other in LEARNERS)

        if isinstance(setting, Toggle):
            return record | {"kind": "toggle", "value": bool(value), "enabled": allows(not value)}
        if isinstance(setting, Choice):
            choices = setting.choices_for(scene)
            record["choices"] = list(map(plain, choices.values()))
            record["disabled"] = [at for at, each in enumerate(choices) if each != value and not allows(each)]
            index = list(choices).index(value) if value in choices else -1
            return record | {
                "kind": "choice",
                "value": index,
                "enabled": len(record["disabled"]) < max(1, len(choices) - 1),
            }
        span = setting.span_for(scene)
        last = settings.positions_of(span)
        record |= {
            "value": round(span.fraction(value) * last),
            "last": last,
            "text": settings.readout_of(value),
        }
        return record | {"kind": "slider", "enabled": allows(span.value(0)) and allows(span.value(1))}

    def _allows(self, changed: Callable[[], Scene], is_learner: bool = False) -> bool:
        if not (is_learner or may_need_sklearn(self._editor.scene)):
            return True  # without trying, which may take a fit for each control
        try:
            return self._is_possible(changed())
        except InputError:
            return True  # The refusal is explained when the change is made.
