"""The record of a click's scene: only what differs from the scene before it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from hatspace.errors import require_range
from hatspace.lesson.annotations import MAX_STROKES
from hatspace.lesson.format.codecs import DictOf, Key, ListOf, Nullable, Plain, Record, Scalar
from hatspace.lesson.scene import Panel, Scene


class SceneChanges:
    """Writes and reads the difference between two scenes, in the keys of a whole scene's record."""

    def __init__(self, scene: Record, panel: Record) -> None:
        self._scene, self._panel = scene, panel
        options = panel.attributes["options"].codec
        assert isinstance(options, DictOf)
        self._option = Nullable(options.item)
        panel_form = Record(
            dict, Key("options", DictOf(self._option), {}), *(k for k in panel.keys if k.name != "options")
        )
        keys = (Key(k.name, ListOf(panel_form) if k.name == "panels" else k.codec, None) for k in scene.keys)
        self.form = Record(dict, Key("ink_kept", Scalar(int, 0, MAX_STROKES), 0), *keys)
        """What such a record may hold. An option that is `null` returns to its default."""

    def encode(self, before: Scene, after: Scene) -> Plain:
        # Ink mostly grows, and to repeat it for each click would make the file grow as the square.
        kept = _common_start(before.ink, after.ink)
        record = _encoded(self._scene, replace(before, panels=after.panels, ink=after.ink), after)
        if before.ink != after.ink:
            record["ink"] = self._scene.attributes["ink"].codec.encode(after.ink[kept:])
            record |= {"ink_kept": kept} if kept else {}
        names = sorted({panel.figure for panel in (*before.panels, *after.panels)})
        pairs = ((before.panel(name), after.panel(name)) for name in names)
        panels = [self._encoded_panel(old, new) for old, new in pairs if old != new]
        return record | {"panels": panels} if panels else record

    def decode(self, before: Scene, plain: Plain) -> Scene:
        scene: Scene = _decoded(self._scene, before, {k: v for k, v in plain.items() if k != "panels"})
        if "ink" in plain:
            scene = replace(scene, ink=before.ink[: plain.get("ink_kept", 0)] + scene.ink)
            # Here, so that a short file cannot pile up more than a scene may hold.
            require_range("the number of strokes of ink", len(scene.ink), 0, MAX_STROKES)
        for record in plain.get("panels", ()):
            old = scene.panel(record["figure"])
            new = self._panel.decode(record | {"options": {}}) if "view" in record else old
            options = old.options | DictOf(self._option).decode(record.get("options", {}))
            scene = scene.with_panel(
                replace(new, options={k: v for k, v in options.items() if v is not None})
            )
        return scene

    def _encoded_panel(self, old: Panel, new: Panel) -> Plain:
        record: Plain = {"figure": new.figure}
        values = {key: new.options.get(key) for key in old.options | new.options}
        if options := {key: value for key, value in values.items() if value != old.options.get(key)}:
            record["options"] = DictOf(self._option).encode(options)
        if (old.view, old.framing) != (new.view, new.framing):
            record["view"] = self._panel.encode(replace(new, options={})).get("view")
        return record


def _common_start(old: Sequence[object], new: Sequence[object]) -> int:
    """How many items both begin with."""
    unequal = (k for k, (a, b) in enumerate(zip(old, new, strict=False)) if a is not b and a != b)
    return next(unequal, min(len(old), len(new)))


def _encoded(form: Record, old: Any, new: Any) -> Plain:
    """The keys whose values differ. Of a record within, likewise only those."""
    record = {}
    for attribute, (name, codec, _) in form.attributes.items():
        was, value = getattr(old, attribute), getattr(new, attribute)
        if was != value:
            record[name] = _encoded(codec, was, value) if isinstance(codec, Record) else codec.encode(value)
    return record


def _decoded(form: Record, old: Any, plain: Plain) -> Any:
    values = {}
    for attribute, (name, codec, _) in form.attributes.items():
        if name in plain:
            was, part = getattr(old, attribute), plain[name]
            values[attribute] = (
                _decoded(codec, was, part) if isinstance(codec, Record) else codec.decode(part)
            )
    return replace(old, **values)
