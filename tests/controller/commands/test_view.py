"""The View menu."""

from hatspace.drawing.theme import DARK


def test_the_figure_under_the_pointer_is_maximised_and_back(app):
    app.hover(app.centre("column-space"))
    app.run("view.maximise")
    assert list(app.panels) == ["column-space"]
    assert app.controller.captions.slide().scene.shown == ("column-space",)
    app.run("view.maximise")
    assert list(app.panels) == ["data", "column-space"]


def test_the_keys_turn_to_the_next_figure_and_move_only_its_view(app):
    before = app.scene
    app.run("view.next-figure", "view.zoom-in", "view.pan.left")
    assert app.messages["status"] == ["Keys now act on: Column space"]
    camera = app.scene.panel("column-space").view
    assert camera.zoom == 1.25 and camera.azimuth != before.panel("column-space").view.azimuth
    assert app.scene.panel("data") == before.panel("data") and not app.history.may_undo()
    app.run("view.fit")
    assert app.scene == before


def test_the_theme_and_the_size_of_text_reach_the_frame(app):
    scale = app.panels["data"].scale
    app.run("view.dark", *["view.larger-text"] * 5)
    assert app.frame().theme is DARK and app.is_checked("view.dark")
    assert app.controller.display.text_size == 1.3 and app.panels["data"].scale > scale
