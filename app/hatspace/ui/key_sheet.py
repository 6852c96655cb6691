"""The sheet of all keys, made from the command table."""

from html import escape

from PySide6.QtWidgets import QDialog, QTextBrowser, QVBoxLayout, QWidget

from hatspace.controller.commands.table import Command, CommandTable
from hatspace.controller.controller import Controller
from hatspace.drawing.notation import Notation
from hatspace.ui.actions import MENUS
from hatspace.ui.dialogs import Dialogs
from hatspace.ui.parts.widgets import key_name, set_accessible_text, set_up_dialog

_COLUMN_WIDTH = 325
_LONGEST_KEYS = 14
_ROW = "<tr><td style='white-space: pre'><b>{}</b>&nbsp;&nbsp;</td><td>{}</td></tr>"
_MOUSE = [
    ("Drag", "Move a point; pan or orbit"),
    ("Shift+drag", "Move along one axis"),
    ("Click; Shift+click", "Select a point; a second"),
    ("Double-click", "Add a point; edit a callout"),
    ("Right-click", "Remove a point, a stroke or a callout"),
    ("Wheel, pinch", "Zoom"),
]


def _spelt(keys: tuple[str, ...]) -> str:
    """The keys of a command as text: all of them if that is short, and else the first."""
    together = " or ".join(map(key_name, keys))
    return together if len(together) <= _LONGEST_KEYS else key_name(keys[0])


def _sections(commands: list[Command]) -> dict[str, list[tuple[str, str]]]:
    sections: dict[str, list[tuple[str, str]]] = {"Mouse": _MOUSE} | {
        name: [] for name in (*MENUS, "Other keys")
    }
    for command in sorted((each for each in commands if each.keys), key=lambda each: each.order):
        keys, title = _spelt(command.keys), command.title.removesuffix("…")
        if command.arrows_title:
            keys, title = key_name(command.keys[0]).rpartition("+")[0], command.arrows_title
            keys = f"{keys}+arrows" if keys else "Arrows"
        rows = sections[command.menu.partition("/")[0] or "Other keys"]
        if (keys, title) not in rows:
            rows.append((keys, title))
    sections["Present"].append(("Number, Enter", "Go to that step"))
    return {name: rows for name, rows in sections.items() if rows}


def _sheet_of_keys(commands: list[Command], count: int) -> str:
    sections = _sections(commands)
    total = sum(len(rows) + 2 for rows in sections.values())
    columns, filled = [""] * count, 0
    for name, rows in sections.items():
        cells = "".join(_ROW.format(escape(keys), escape(title)) for keys, title in rows)
        columns[(filled + len(rows) // 2) * count // total] += f"<h3>{name}</h3><table>{cells}</table>"
        filled += len(rows) + 2
    cells = "".join(f"<td width='{100 // count}%'>{column}</td>" for column in columns)
    return f"<table width='100%' cellpadding='8'><tr>{cells}</tr></table>"


def _keys_dialog(table: CommandTable, notation: Notation, window: QWidget) -> QDialog:
    dialog, width = set_up_dialog(QDialog(window), "Keys"), min(1720, window.width() - 24)
    sheet = set_accessible_text(QTextBrowser(), "Keys", "The keys of layers are those of the figures on show")
    sheet.setHtml(
        notation.plain(_sheet_of_keys(list(table.commands.values()), max(1, width // _COLUMN_WIDTH)))
    )
    QVBoxLayout(dialog).addWidget(sheet)
    dialog.resize(width, min(800, window.height() - 40))
    return dialog


def key_sheet_command(controller: Controller, dialogs: Dialogs) -> Command:
    def show() -> None:
        dialogs.ask(lambda: _keys_dialog(controller.commands, controller.display.notation, dialogs.parent))

    return Command("help.keys", "Help", "Keys", show, "The sheet of all keys", keys=("?",))
