"""The sway of 3D cameras."""

import numpy as np
import pytest

from hatspace.drawing.marks import Label, Solids
from hatspace.figures.scenes import showing
from hatspace.lesson.scene import opening_scene
from support.driver import ControllerDriver
from support.pictures import label_faults, marks
from support.worked_examples import scene_from

SPACE = "column-space"


@pytest.fixture
def app():
    driver = ControllerDriver(
        showing(scene_from(*np.random.default_rng(0).normal(size=(3, 12))), ["data", SPACE])
    )
    yield driver
    driver.close()


def sway_of(app, figure=SPACE):
    """The degrees between the camera that is drawn and the scene's."""
    return (
        marks(app.picture(figure), Solids)[0].projection.camera.azimuth - app.scene.panel(figure).view.azimuth
    )


def angles(app, seconds, step=0.125):
    found = []
    for _ in range(round(seconds / step)):
        app.tick(step)
        found.append(sway_of(app))
    return np.array(found)


def test_it_eases_in_swings_a_few_degrees_and_eases_out_to_the_very_same_picture(app):
    before = [label.at for label in marks(app.picture(SPACE), Label)]
    app.run("view.sway")
    swing = angles(app, 10)
    assert app.is_checked("view.sway") and abs(swing[0]) < 0.02
    assert 3 < swing.max() < 6 and swing.min() == pytest.approx(-swing.max(), abs=0.1)
    app.run("view.sway")
    whole = np.concatenate([swing, angles(app, 2)])
    assert np.abs(np.diff(whole)).max() < 0.7 and whole[-1] == 0 and not app.tick_due
    assert [label.at for label in marks(app.picture(SPACE), Label)] == before


def test_every_3d_figure_sways_on_every_screen(app):
    app.sizes["projector"] = 1280, 720
    app.run("view.sway")
    app.wait(2)
    found = [sway_of(app, figure) for app.screen in app.sizes for figure in ("data", SPACE)]
    assert found == pytest.approx([4] * 4)


def test_it_is_no_edit_and_snapshots_and_exports_are_at_rest(app):
    app.open_lesson()
    scene, state, changes = app.scene, app.lesson.now(), []
    app.editor.changed.connect(lambda: changes.append(True))
    app.run("view.sway")
    app.wait(2)
    assert sway_of(app) and not changes and app.lesson.now() == state and not app.is_enabled("edit.undo")
    assert app.scene is scene and app.controller.captions.slide().scene == scene
    app.run("snapshots.take")
    assert app.lesson.snapshots[-1].scene == scene


def test_it_holds_still_during_a_drag_and_what_is_grabbed_is_what_is_seen(app):
    app.run("view.sway")
    app.wait(3)
    held, start = sway_of(app), app.position_of(2)
    app.press(start)
    app.wait(1)
    assert not app.tick_due and app.position_of(2) == pytest.approx(start)
    app.move(start + app.point(0, 30))
    app.wait(1)
    assert sway_of(app) == pytest.approx(held) and app.position_of(2)[1] == pytest.approx(
        start[1] + 30, abs=1
    )
    app.pointer("release", start + app.point(0, 30))
    after = angles(app, 2)
    assert after[0] == pytest.approx(held, abs=0.05) and abs(after[-1] - held) > 2


def test_an_orbit_and_a_zoom_neither_jump_nor_store_the_sway(app):
    app.run("view.sway")
    app.wait(2)
    held, rest = sway_of(app), app.scene.panel(SPACE).view
    corner = app.on_page(SPACE, (30, 500))
    app.drag(corner, corner + app.point(0, 20))
    app.wheel(corner, 1.2)
    view = app.scene.panel(SPACE).view
    assert view.elevation > rest.elevation and view.zoom > rest.zoom
    assert view.azimuth == pytest.approx(rest.azimuth) and sway_of(app) == pytest.approx(held)


def test_a_screen_that_closes_during_a_press_lets_it_go_on(app):
    app.sizes["projector"], app.screen = (1280, 720), "projector"
    app.run("view.sway")
    app.press(app.centre(SPACE))
    app.controller.close_screen("projector")
    assert np.ptp(angles(app, 3)) > 1


def test_it_costs_nothing_without_a_3d_figure_and_leaves_flat_ones_be(app):
    app.editor.apply_without_undo(lambda _: opening_scene())
    app.run("view.sway")
    flat = app.panels["data"]
    app.wait(2)
    assert app.panels["data"] is flat and app.tick_due
    app.editor.maximise("data")
    app.tick()
    assert not app.tick_due
    app.editor.maximise("")
    assert abs(angles(app, 0.25)).max() < 0.1 < angles(app, 1).max()


@pytest.mark.parametrize("turn", [0, 28, 73, 150])
def test_labels_glide_with_the_picture_and_never_change_spots(app, turn):
    for figure in ("data", SPACE):
        navigator = app.picture(figure).navigator
        app.editor.apply_without_undo(
            lambda scene, navigator=navigator: navigator.drag(scene, (-turn / 0.3, 0))
        )
    app.run("view.sway")
    texts, places = set(), []
    for _ in range(32):
        app.tick(0.25)
        labels = [label for figure in ("data", SPACE) for label in marks(app.picture(figure), Label)]
        texts.add(tuple(label.text for label in labels))
        places.append([label.at for label in labels])
        for panel in app.panels.values():
            size = panel.rect.width / panel.scale, panel.rect.height / panel.scale
            assert not label_faults(panel.picture, size)
    assert len(texts) == 1
    assert 1 < np.abs(np.diff(places, axis=0)).max() < 15
