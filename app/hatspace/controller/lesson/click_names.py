"""What a click changes, in a few words."""

from dataclasses import fields

from hatspace.drawing.text.numbers import number
from hatspace.drawing.text.spoken import spoken_words
from hatspace.figures.clicks import ClickChange
from hatspace.figures.registry import FIGURES
from hatspace.figures.scenes import ALL_ANSWERS, advanced, animations_of, settings_of
from hatspace.figures.settings import Answer, Choice, Slider, Toggle, Value
from hatspace.lesson.data import Data
from hatspace.lesson.scene import Scene

_OF_SETTINGS = "model", "experiment", "panels", "shown"
_FIELD_NAMES = {"data": "Points"}


def name_of(change: ClickChange) -> str:
    """Such as "Pairwise lines, Caption"."""
    click = change.click
    animation = animations_of(click.scene).get(click.animation)
    before = animation.prepare(change.before) if animation else change.before
    parts = [animation.title] if animation else []
    after = animation.prepare(click.scene) if animation else click.scene
    found = differences(before, after)
    answers = [key for key in found if isinstance(key, Answer)]
    # One answer goes by its own name, and several by that of the switch for all, if it has turned.
    left_out = [*(answers if len(answers) > 1 and ALL_ANSWERS in found else [ALL_ANSWERS])]
    parts += [each for key, each in found.items() if key not in left_out and (not animation or key != "view")]
    parts += ["Caption"] * (click.caption is not None)
    return ", ".join(parts) or "No change"


def differences(before: Scene, after: Scene) -> dict[object, str]:
    """Each thing that differs between two scenes, with its words."""
    if before == after:
        return {}
    if advanced(before, 1) == after:
        return {"line": "Next line"}
    found: dict[object, str] = {name: FIGURES[name].title for name in after.shown if name not in before.shown}
    found |= {name: f"{FIGURES[name].title} off" for name in before.shown if name not in after.shown}
    for setting in settings_of(after):
        if (
            isinstance(setting, Value)
            and setting.applies(after)
            and setting.get(before) != setting.get(after)
        ):
            found[setting] = _setting_name(setting, after)
    for name in (field.name for field in fields(Scene) if field.name not in _OF_SETTINGS):
        if getattr(before, name) != getattr(after, name) and not (name == "selection" and found):
            found[name] = _FIELD_NAMES.get(name, name.capitalize())
    if "data" in found and not after.data.has_columns_of(before.data):
        del found["data"]
        names, old = (_column_names(each.data) for each in (after, before))
        found |= {name: name for name in names if name not in old and name not in found.values()}
        found = found or {"data": "Columns"}
    if new := [each for each in after.callouts if each not in before.callouts]:
        found["callouts"] = f"“{spoken_words(new[0].text)[:40]}”"
    if before.model.guess not in (None, after.model.guess):
        found["guess"] = "Guess"
    kept = (name for name in after.shown if name in before.shown and after.panel(name).view)
    if not found and any(before.panel(name).view != after.panel(name).view for name in kept):
        found["view"] = "View"
    return found or {"other": "Settings"}


def _column_names(data: Data) -> list[str]:
    return [data.table.columns[index].name for index in data.model_columns]


def _setting_name(setting: Value, scene: Scene) -> str:
    value = setting.get(scene)
    if isinstance(setting, Toggle):
        return setting.title if value else f"{setting.title} off"
    if isinstance(setting, Choice):
        return setting.choices_for(scene).get(value, setting.title)
    if isinstance(setting, Slider):
        return f"{setting.title} {value if isinstance(value, int) else number(value)}"
    return setting.title
