"""The sheet of all keys, made from the command table."""

from html import escape
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QDialog, QTextBrowser, QVBoxLayout

from hatspace.ui.commands import MENUS, Command
from hatspace.ui.widgets import described, key_name, prepared

if TYPE_CHECKING:
    from hatspace.ui.window import Window

_COLUMN_WIDTH = 325
_LONGEST_KEYS = 14
_ROW = "<tr><td style='white-space: pre'><b>{}</b>&nbsp;&nbsp;</td><td>{}</td></tr>"
_MOUSE = [
    ("Drag", "Move a point; pan or orbit"),
    ("Shift+drag", "Move along one axis"),
    ("Click; Shift+click", "Select a point; a second"),
    ("Double-click", "Add a point"),
    ("Right-click", "Remove a point"),
    ("Wheel, pinch", "Zoom"),
]


def _spelt(keys: tuple[str, ...]) -> str:
    """Further keys for the same thing are named while they are short."""
    together = " or ".join(map(key_name, keys))
    return together if len(together) <= _LONGEST_KEYS else key_name(keys[0])


def _sections(commands: list[Command]) -> dict[str, list[tuple[str, str]]]:
    sections: dict[str, list[tuple[str, str]]] = {"Mouse": _MOUSE} | {
        name: [] for name in (*MENUS, "Other keys")
    }
    for command in sorted((each for each in commands if each.keys), key=lambda each: each.group):
        keys, title = _spelt(command.keys), command.title.removesuffix("…")
        arrow = command.keys[0].rpartition("+")[2]
        if arrow in ("Left", "Right", "Up", "Down") and f" {arrow.lower()}" in title:
            # The four arrows share a row.
            keys, title = key_name(command.keys[0]).rpartition("+")[0], title.replace(f" {arrow.lower()}", "")
            keys = f"{keys}+arrows" if keys else "Arrows"
        rows = sections[command.menu.partition("/")[0] or "Other keys"]
        if (keys, title) not in rows:
            rows.append((keys, title))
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


def _keys_dialog(window: "Window") -> QDialog:
    dialog, width = prepared(QDialog(window), "Keys"), min(1720, window.width() - 24)
    sheet = described(QTextBrowser(), "Keys", "The keys of layers are those of the figures on show")
    sheet.setHtml(_sheet_of_keys(list(window.commands.actions), max(1, width // _COLUMN_WIDTH)))
    QVBoxLayout(dialog).addWidget(sheet)
    dialog.resize(width, min(800, window.height() - 40))
    return dialog


def install(window: "Window") -> list[Command]:
    return [
        Command(
            "Help",
            "Keys",
            lambda: window.ask(lambda: _keys_dialog(window)),
            "The sheet of all keys",
            keys=("?", "F1"),
        ),
        Command("File", "Quit", window.close, "Close Hatspace", keys=("Ctrl+Q",), group=99),
    ]
