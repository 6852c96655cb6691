"""Keys and buttons reach their commands."""

import ast
import re
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QTextBrowser,
)

import hatspace
from hatspace.figures.registry import FIGURES, figure_named
from hatspace.ui.actions import MENUS


@pytest.mark.parametrize("presenting", [False, True])
def test_no_two_enabled_commands_share_a_key(app, presenting):
    app.open_lesson()
    app.key("]", *["F5"] * presenting)
    assert app.controller.presentation.active == presenting
    commands = [each for each in app.commands if each.keys]
    arrows = [each for each in commands if {"Left", "Right", "Up", "Down"} & set(each.keys)]
    live = [each for each in arrows if each.enabled()]
    assert sorted(key for each in live for key in each.keys) == ["Down", "Left", "Right", "Up"]
    assert {"presenting" in each.title for each in live} == {presenting}

    # Every other key belongs to one command or setting, whether or not that is enabled now.
    settings = {setting for name in FIGURES for setting in figure_named(name).settings}
    others = [each for each in commands if each not in arrows and not each.vanishes]
    keys = [key for each in (*live, *others) for key in each.keys]
    keys += [setting.key for setting in settings if setting.key]
    keys += [QKeySequence.mnemonic(title) for title in MENUS.values()]
    keys = [QKeySequence(key).toString() for key in keys]
    assert sorted({key for key in keys if keys.count(key) > 1}) == []


def test_the_sheet_of_keys_is_made_from_the_commands(app):
    app.key("?")
    sheet = app.window.findChild(QTextBrowser)
    assert all(words in sheet.toPlainText() for words in ("Pairwise lines", "Ctrl+Z", "Shift+arrows"))
    QTest.keyClick(sheet, Qt.Key.Key_Escape)


def test_the_keys_work_while_a_control_has_the_focus(app):
    app.open_lesson()
    app.window.toolbar.scrubber.setFocus()
    app.key("PgDown")
    assert app.editor.playback.playing


def test_no_two_enabled_actions_share_a_shortcut(app):
    app.open_lesson()
    app.key("]")
    for _ in range(2):
        keys = [
            key.toString()
            for each in (app.window.menu_actions[command.id] for command in app.commands)
            if each.isEnabled()
            for key in each.shortcuts()
        ]
        assert len(keys) == len(set(keys))
        app.key("F5")


def test_every_key_reaches_its_command(app, monkeypatch):
    table, ran = app.controller.commands, []
    monkeypatch.setattr(table, "run", ran.append)
    monkeypatch.setattr(app.window.menu_actions, "refresh", lambda: None)
    monkeypatch.setattr(app, "settle", lambda: None)
    actions = {each: app.window.menu_actions[each.id] for each in app.commands}
    for command in actions:
        for each, action in actions.items():  # Alone, since the arrows have two commands each.
            action.setVisible(True)
            action.setEnabled(each is command)
        app.key(*command.keys)
    assert ran == [each.id for each in actions for _ in each.keys] and len(ran) > 90


def test_a_point_is_selected_nudged_and_removed_by_keys(app):
    before = app.rows.y[1]
    app.key("]", "]", "Up")
    assert app.rows.y[1] > before
    app.key("}", "Del", "Ins")
    assert app.rows.ids.tolist() == [0, 3, 4, 5, 6, 7]
    app.key("Ctrl+2", "J")
    assert "1 of" in app.text("algebra")


def test_a_key_reaches_its_command_while_the_button_is_down(app):
    app.double_click(app.at(-3, 4))
    app.press(app.at(-3, 4))
    app.key("Ctrl+Z")
    app.release(app.at(-3, 4))
    assert len(app.rows) == 7 and not app.scene.selection


def test_every_command_id_in_the_source_exists(app):
    """An id is a string such as "edit.undo", whose first word is that of some command."""
    ids = {each.id for each in app.commands}
    pattern = re.compile(rf"({'|'.join({each.split('.')[0] for each in ids})})(\.[a-z0-9_+-]+)+(?<!-)")
    package = Path(hatspace.__file__).parent
    mentioned = {
        node.value
        for folder in ("ui", "cli", "api")
        for path in (package / folder).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Constant) and pattern.fullmatch(str(node.value))
    }
    assert {"present.stop", "data.exclude", "step.revert"} <= mentioned and mentioned - ids == set()
