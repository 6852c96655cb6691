"""The sheet of all keys, made from the command table."""

from html import escape
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QTextBrowser, QVBoxLayout

from hatspace.ui.commands import MENUS, Command, key_name

if TYPE_CHECKING:
    from hatspace.ui.window import Window

_COLUMNS = 3
_ROW = "<tr><td><b>{}</b>&nbsp;&nbsp;</td><td>{}</td></tr>"
_MOUSE = [
    ("Drag", "Move a point; pan or orbit"),
    ("Shift+drag", "Move along one axis"),
    ("Click; Shift+click", "Select a point; a second"),
    ("Double-click", "Add a point"),
    ("Right-click", "Remove a point"),
    ("Wheel, pinch", "Zoom"),
]


def _sections(commands: list[Command]) -> dict[str, list[tuple[str, str]]]:
    sections: dict[str, list[tuple[str, str]]] = {"Mouse": _MOUSE} | {
        name: [] for name in (*MENUS, "Other keys")
    }
    for command in sorted((each for each in commands if each.keys), key=lambda each: each.group):
        keys, title = ", ".join(dict.fromkeys(map(key_name, command.keys))), command.title
        arrow = command.keys[0].rpartition("+")[2]
        if arrow in ("Left", "Right", "Up", "Down") and f" {arrow.lower()}" in title:
            # The four arrows share a row.
            keys, title = key_name(command.keys[0]).rpartition("+")[0], title.replace(f" {arrow.lower()}", "")
            keys = f"{keys}+arrows" if keys else "Arrows"
        rows = sections[command.menu.partition("/")[0] or "Other keys"]
        if (keys, title) not in rows:
            rows.append((keys, title))
    return {name: rows for name, rows in sections.items() if rows}


def sheet_of_keys(commands: list[Command]) -> str:
    sections = _sections(commands)
    total = sum(len(rows) + 2 for rows in sections.values())
    columns, filled = [""] * _COLUMNS, 0
    for name, rows in sections.items():
        cells = "".join(_ROW.format(escape(keys), escape(title)) for keys, title in rows)
        columns[(filled + len(rows) // 2) * _COLUMNS // total] += f"<h3>{name}</h3><table>{cells}</table>"
        filled += len(rows) + 2
    cells = "".join(f"<td>{column}</td>" for column in columns)
    return f"<table width='100%' cellpadding='8'><tr>{cells}</tr></table>"


def _show_keys(window: "Window") -> None:
    if not window.may_ask():
        return
    dialog = QDialog(window)
    dialog.setWindowTitle("Keys")
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    sheet = QTextBrowser()
    sheet.setAccessibleName("Keys")
    sheet.setHtml(sheet_of_keys(list(window.commands.actions)))
    QVBoxLayout(dialog).addWidget(sheet)
    dialog.resize(min(1240, window.width() - 40), min(860, window.height() - 40))
    dialog.open()


def install(window: "Window") -> list[Command]:
    return [
        Command("Help", "Keys", lambda: _show_keys(window), "The sheet of all keys", keys=("?", "F1")),
        Command("File", "Quit", window.close, "Close Hatspace", keys=("Ctrl+Q",), group=99),
    ]
