"""The ids and the keys of the commands."""

import re

import pytest

from hatspace.controller.commands.figures import layer_commands
from hatspace.controller.commands.table import ARROWS, Command, CommandTable
from hatspace.figures.registry import FIGURES, figure_named
from hatspace.figures.scenes import showing

KEYS = {
    "Ctrl+Z": "edit.undo",
    "Ctrl+Shift+Z": "edit.redo",
    "Ins": "points.add",
    "Del": "points.remove",
    "]": "select.next",
    "}": "select.pair-next",
    "Up": "nudge.up",
    "Down": "nudge.down",
    "Left": "nudge.left",
    "Right": "nudge.right",
    "Alt+Up": "nudge.up.finely",
    "Shift+Up": "nudge.up.far",
    "Home": "view.fit",
    "Return": "view.maximise",
    "Ctrl+Shift+X": "data.swap",
    "Ctrl+I": "data.exclude",
    "Space": "play.toggle",
    "0": "play.stop",
    "Shift+Space": "play.next",
    "Ctrl+.": "play.scrub-forward",
    ">": "play.faster",
    "Ctrl+L": "play.loop",
    "Ctrl+M": "step.add",
    "Ctrl+Shift+M": "step.duplicate",
    "Ctrl+Del": "step.delete",
    "Ctrl+Shift+PgUp": "step.move-earlier",
    "Ctrl+Shift+PgDown": "step.move-later",
    "Ctrl+U": "step.keep-changes",
    "F4": "step.revert",
    "F5": "present.start",
    "Esc": "present.stop",
    "PgDown": "clicker.next",
    "PgUp": "clicker.back",
    "Ctrl+Home": "step.first",
    "Ctrl+End": "step.last",
}
LAYER_KEYS = {
    "F": "Fit",
    "P": "Pairwise lines",
    "S": "Squares",
    "G": "Guess line",
    "O": "Origin at the mean",
    "N": "Snap to the grid",
    "V": "Size by leverage",
    "I": "Fit without the selection",
    "U": "Confidence band",
    "T": "True line",
    "D": "Resample",
    "E": "Principal axis",
    "A": "Angle",
    "C": "Centred",
    "1": "Home view",
    "3": "From above",
    "J": "Next line",
    "Shift+J": "Previous line",
    "Q": "Eigenvectors of XᵀX",
    "H": "Weights on the data",
    "Y": "Nearest neighbours",
}


def test_an_id_cannot_be_taken_twice():
    table = CommandTable()
    table.add([Command("a", "", "One", print, "")])
    with pytest.raises(ValueError, match="two commands have the id 'a'"):
        table.add([Command("a", "", "Two", print, "")])


def test_a_set_of_commands_takes_the_place_of_the_last():
    table = CommandTable()
    for ids in ("ab", "bc"):
        table.replace("recent", [Command(each, "", each, print, "") for each in ids])
    assert list(table.commands) == ["b", "c"]


def test_a_disabled_command_does_nothing():
    table, ran = CommandTable(), []
    table.add([Command("a", "", "Once", lambda: ran.append(1), "", enabled=lambda: not ran)])
    table.run("a")
    table.run("a")
    assert ran == [1]


def test_the_layers_of_all_figures_together_have_ids_of_their_own(app):
    app.editor.apply_without_undo(lambda scene: showing(scene, FIGURES))
    ids = [each.id for each in (*layer_commands(app.editor), *(c for c in app.commands if not c.vanishes))]
    assert len(ids) == len(set(ids)) and all(re.fullmatch(r"[a-z]+(\.[a-z0-9_+-]+)+", each) for each in ids)


def test_the_keys_that_a_lecturer_has_learnt_stay(app):
    keys = {(key, each.id) for each in app.commands for key in each.keys}
    assert set(KEYS.items()) <= keys
    layer_keys = {(each.key, each.title) for name in FIGURES for each in figure_named(name).settings}
    assert set(LAYER_KEYS.items()) <= layer_keys


@pytest.mark.parametrize("presenting", [False, True])
def test_no_two_enabled_commands_share_a_key(app, presenting):
    app.open_lesson()
    app.run("select.next", *["present.start"] * presenting)
    arrows = [each for each in app.commands if ARROWS.keys() & each.keys]
    live = [each for each in arrows if each.enabled()]
    assert sorted(key for each in live for key in each.keys) == sorted(ARROWS)
    assert {each.id.startswith("present.") for each in live} == {presenting}

    # Every other key belongs to one command or setting, whether or not that is enabled now.
    settings = {setting for name in FIGURES for setting in figure_named(name).settings}
    others = [each for each in app.commands if each not in arrows and not each.vanishes]
    keys = [key for each in (*live, *others) for key in each.keys]
    keys += [setting.key for setting in settings if setting.key]
    assert sorted({key for key in keys if keys.count(key) > 1}) == []
