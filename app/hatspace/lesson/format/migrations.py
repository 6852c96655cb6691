"""Brings the plain records of an older file up to the current version.

A migration runs before validation. It leaves alone whatever it does not recognise, for that to refuse.
"""

import json
import re
from collections.abc import Callable
from contextlib import suppress

from hatspace.errors import InputError
from hatspace.lesson.derivation import declared_derivations
from hatspace.lesson.format.codecs import TEXT, Plain
from hatspace.lesson.format.schema import DERIVATION, PATH

_MALFORMED = ValueError, TypeError, LookupError, OverflowError, AttributeError, RecursionError

_FRAMING_1 = {
    "parameters": {
        "pivot": "pivot",
        "steepness": "steepness",
        "middle": "centred_middle",
        "purpose": "purpose",
        "framed": "auto_range",
    },
    "residuals": {"framed": "auto_range"},
    "decomposition": {"top": "error_top"},
    "estimator": {"top": "error_top"},
    "tradeoff": {"n": "n", "complexity": "complexity"},
}
"""The options of version 1 that are a view's framing, with their names there."""
_BOXES_1 = {
    6: ("x1_low", "x1_high", "x2_low", "x2_high", "y_low", "y_high"),
    8: ("first_factor", "second_factor", "tilt", "side", "left", "right", "bottom", "top"),
}
"""The names of a box's numbers, by their count."""
_MIXTURE_SOURCE_1 = re.compile(r"Gaussian mixture (\d{1,20}), sample \d+")
_PLACEHOLDER_2 = re.compile(r"\[\[[a-z_]+\]\]")
_EDITED_SAMPLE_1 = re.compile(r"\((\d+), (\d+), (\d+)\)")


def _from_1_to_2(record: Plain) -> None:
    """Gives keys to what version 1 held in names, texts and positions."""
    with suppress(*_MALFORMED):
        _split_recovery(record)
    tables = _objects(record, "tables")
    names: list[list[str]] = []
    for table in tables:
        _type_columns(table, names)
        if found := _MIXTURE_SOURCE_1.fullmatch(str(table.get("source"))):
            table["mixture"] = int(found[1])
    for step in _objects(record, "steps"):
        _escape_placeholders(step)
        for panel in _objects(step.get("scene"), "panels"):
            for change in (_name_box, _split_framing, _type_kept_learners, _type_sample_edits):
                with suppress(*_MALFORMED):
                    change(panel)


def _objects(holder: Plain, key: str) -> list[Plain]:
    """The objects in the array under this key."""
    items = holder.get(key) if isinstance(holder, dict) else None
    return [item for item in items if isinstance(item, dict)] if isinstance(items, list) else []


def _escape_placeholders(step: Plain) -> None:
    """Puts a backslash before whatever would now be taken for a symbol, so that it still shows as typed."""
    for key in ("title", "caption", "notes"):
        if isinstance(step.get(key), str):
            step[key] = _PLACEHOLDER_2.sub(r"\\\g<0>", step[key])


def _split_recovery(record: Plain) -> None:
    """Moves a recovery file's index out of the JSON in its summary."""
    old = json.loads(record["summary"])
    recovery = {key: old[key] for key in ("steps", "current", "improvised", "snapshots", "saved")}
    record.update(recovery=recovery | {"path": PATH.encode(old["path"])}, summary=TEXT.encode(old["summary"]))


def _type_columns(table: Plain, earlier_names: list[list[str]]) -> None:
    """Makes records of each column's derivation, from its name, and of its problem, from a text."""
    columns = _objects(table, "columns")
    earlier_names.append(names := [])
    for column in columns:
        name = ""
        with suppress(*_MALFORMED):
            same_as = column.get("same_as")
            name = str(earlier_names[same_as[0]][same_as[1]] if same_as else column["name"])
        names.append(name)
    for column, derivation in zip(columns, declared_derivations(names), strict=True):
        if derivation and "name" in column:
            column["derivation"] = DERIVATION.encode(derivation)
        column.pop("remedy", None)  # It can be used only with the table's file, which a lesson does not hold.
        if isinstance(text := column.get("problem"), str):
            column["problem"] = {"text": text} if text else None


def _name_box(panel: Plain) -> None:
    view = panel["view"]
    if isinstance(view["box"], list):
        box = dict(zip(_BOXES_1[len(view["box"])], view["box"], strict=True))
        if "left" in box:
            # A zoom was chosen for what this rectangle put in sight. Any other view may fill its panel.
            zoomed = view.get("zoom", 1) != 1
            box = box | {"window": 1} if zoomed else dict(list(box.items())[:4])
        view["box"] = box


def _split_framing(panel: Plain) -> None:
    """Moves framing from the options to the view. With no view it goes, as the figure chooses both."""
    names, options = _FRAMING_1[panel["figure"]], panel["options"]
    if panel["figure"] == "tradeoff" and "framed" in options:
        if options["framed"] != []:
            options["n"], options["complexity"] = options["framed"]
        del options["framed"]
    framing = {new: options.pop(old) for old, new in names.items() if old in options}
    if framing and panel.get("view"):
        panel["view"]["framing"] = framing


def _type_kept_learners(panel: Plain) -> None:
    """Makes a record of the kept learners, from a text such as "rbf 0.5, tree 3"."""
    if panel["figure"] == "trials":
        pairs = [each.split() for each in panel["options"]["kept"].split(",") if each]
        panel["options"]["kept"] = {"learners": [[name, float(value)] for name, value in pairs]}


def _type_sample_edits(panel: Plain) -> None:
    """Makes a record of a sample's edits, from a flat list of cells and a text such as "(23, 100, 0)"."""
    if panel["figure"] != "classes":
        return
    options = panel["options"]
    flat, sample = options.get("edits", []), _EDITED_SAMPLE_1.fullmatch(options.get("edited", ""))
    cells = zip(map(int, flat[::3]), map(int, flat[1::3]), flat[2::3], strict=True)
    edits = {"cells": list(map(list, cells)), "removed": list(map(int, options.get("removed", [])))}
    for key in ("edited", "edits", "removed"):
        options.pop(key, None)
    if sample:
        options["edits"] = (
            dict(zip(("mixture", "each", "seed"), map(int, sample.groups()), strict=True)) | edits
        )


_MIGRATIONS: tuple[Callable[[Plain], None], ...] = (_from_1_to_2,)
"""Each changes a record in place, from one version to the next. Adding one makes a new version."""
VERSION = len(_MIGRATIONS) + 1


def migrate(record: Plain) -> None:
    """Changes a file's record to the current version. Raises InputError for a newer file, or no lesson."""
    version = record.get("hatspace") if isinstance(record, dict) else None
    if type(version) is not int or version < 1:
        raise InputError(f'it is not a lesson, which starts with {{"hatspace": {VERSION}')
    if version > VERSION:
        raise InputError(
            f"it was saved by a newer Hatspace; this one reads version {VERSION}, so please upgrade"
        )
    for migration in _MIGRATIONS[version - 1 :]:
        migration(record)
    record["hatspace"] = VERSION
