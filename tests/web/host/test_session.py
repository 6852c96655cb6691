"""The web host's events and state, in plain Python."""

import random
from dataclasses import replace

import numpy as np
import pytest

from hatspace.drawing.picture import GRAB_RADIUS
from hatspace.figures.registry import FIGURES
from hatspace.figures.scenes import settings_of, showing
from hatspace.lesson.lesson import Click, Lesson, Step
from hatspace.lesson.scene import Line, opening_scene
from support.lessons import short_lesson, text_scene
from support.web_host import command, key, pointer

PHONE = 390, 700


def one_step(scene=None):
    return Lesson((Step(scene or opening_scene(), "A title", "A caption."),))


def test_a_drag_refits_and_is_described_and_undone(host):
    page = host(one_step())
    before, described = page.scene.data, page.state["figures"][0]["description"]
    page.drag_a_point()
    residuals = page.rows.y - np.polyval(np.polyfit(page.rows.x, page.rows.y, 1), page.rows.x)
    assert page.fit.sse == pytest.approx(residuals @ residuals)
    assert page.state["figures"][0]["description"] == page.picture().description != described
    assert page.controls["changed"]
    assert page.lesson.edited.steps[0].scene.data == before
    page.settle(key("Ctrl+Z"))
    assert page.scene.data == before


def test_reset_keeps_the_click_and_drops_points_from_an_earlier_step(host):
    scene = opening_scene()
    later = Step(scene, keep_points=True, clicks=(Click(scene.with_model(degree=2)),))
    page = host(Lesson((Step(scene), later)))
    heights = page.rows.y.tolist()
    moved = page.drag_a_point()
    page.settle({"type": "go", "step": 1, "click": 1})
    assert page.scene.data == moved
    page.settle(command("step.revert"))
    assert (page.rows.y.tolist(), page.controls["click"], page.scene.model.degree) == (heights, 1, 2)
    page.settle(command("edit.undo"))
    assert page.scene.data == moved


def test_the_clicker_goes_through_the_lesson_and_back(host):
    page, places = host(short_lesson()), []
    while page.controls["hasNext"]:
        page.settle(key("PgDown"))
        places.append((page.controls["step"], page.controls["click"]))
    assert list(dict.fromkeys(places)) == [(0, 1), (1, 0), (2, 0), (3, 0)]
    while page.controls["hasBack"]:
        page.settle(key("Left"))
    assert (page.controls["step"], page.controls["click"]) == (0, 0)


def test_play_turns_nothing_on_until_a_click_is_about_to(host):
    hidden = opening_scene().with_model(fit_shown=0.0, guess=Line(0.25, 1), guess_shown=1.0)
    clicks = Click(hidden, "Guess."), Click(hidden, animation="projection")
    page = host(Lesson((Step(hidden, clicks=clicks),)))
    page.settle(key("Space"), key("Shift+Space"), key("Ctrl+."), command("play.toggle"))
    assert page.scene.model.fit_shown == 0
    assert not {"projection", "guess"} & dict(page.controls["animations"]).keys()
    page.settle(key("0"), command("play.stop"), key("PgDown"))
    assert page.controls["click"] == 1 and "projection" in dict(page.controls["animations"])
    assert "projection" in dict(host(one_step()).controls["animations"])


def test_lines_count_among_the_presses_of_a_step(host):
    page, counts = host(short_lesson(), only_step=2), []
    while page.controls["hasNext"]:
        counts.append((page.controls["pressed"], page.controls["presses"]))
        page.settle(key("PgDown"))
    assert len(counts) > 1 and counts == [(made, len(counts)) for made in range(len(counts))]
    assert page.controls["pressed"] == page.controls["presses"] == len(counts)


def test_a_number_and_enter_go_to_a_step(host):
    page = host(short_lesson())
    page.send(key("3"))
    assert page.state["typed"] == "3"
    page.settle(key("Return"))
    assert page.controls["title"] == "Three"


def test_one_step_alone_is_never_left(host):
    page = host(short_lesson(), only_step=1)
    page.settle(key("PgDown"), key("PgUp"))
    assert (page.controls["title"], page.controls["steps"], page.controls["hasNext"]) == ("Two", 1, False)


@pytest.mark.parametrize(
    "event", [command("step.delete"), command("present.stop"), command("nothing"), key("Esc"), key("Ctrl+M")]
)
def test_nothing_edits_the_lesson_or_ends_the_presentation(host, event):
    page = host(short_lesson())
    page.settle(event)
    assert page.controller.presentation.active
    assert not page.lesson.unsaved


def test_the_browser_keeps_its_own_keys(host):
    assert not {"Ctrl+R", "Ctrl+L", "Ctrl+P", "Ctrl+=", "Ctrl+-", "F5"} & set(
        host(one_step()).controls["keys"]
    )


def test_the_settings_are_those_of_the_figures_but_for_the_words(host):
    page = host(one_step())
    plain = page.controller.display.notation.plain
    assert set(page.settings) == {
        plain(each.title) for each in settings_of(page.scene) if each.applies(page.scene)
    }
    kinds = {each["kind"] for each in host(one_step(text_scene("- a"))).settings.values()}
    assert kinds <= {"toggle", "choice", "slider", "action"}


def test_the_drag_of_a_slider_is_one_undo_step(host):
    page = host(one_step(showing(opening_scene(), ["trials"])))
    noise = page.scene.experiment.noise
    for position, held in ((100, True), (150, True), (150, False)):
        page.set("Noise σ", position, held=held)
    assert (page.scene.experiment.noise, page.settings["Noise σ"]["text"]) == (0.75, "0.75")
    page.settle(command("edit.undo"))
    assert page.scene.experiment.noise == noise


def test_only_the_last_of_several_moves_is_made(host):
    one, other = host(one_step()), host(one_step())
    start = one.position_of(2)
    path = [pointer("drag", start + np.array([0, -step])) for step in range(5, 40, 5)]
    one.settle(pointer("press", start), *path, pointer("release", start + np.array([0, -35])))
    other.drag(start, start + np.array([0, -35]))
    assert one.rows.y.tolist() == other.rows.y.tolist() != opening_scene().data.points().y.tolist()


def test_on_a_phone_the_figures_stack_and_a_finger_need_not_be_exact(host):
    page = host(one_step(), PHONE, ratio=3)
    upper, lower = page.panels.values()
    assert upper.rect.bottom == lower.rect.top and upper.rect.width == PHONE[0]
    assert 36 * upper.scale > 15.5 and GRAB_RADIUS * upper.scale < 20
    assert page.painted["size"] == [1170, 2100]
    before, (x, y) = page.scene.data, page.position_of(0) - (20, 0)
    for phase, up in (("begin", 0), ("move", 20), ("end", 20)):
        page.settle({"type": "touch", "phase": phase, "fingers": [[x, y - up]]})
    assert page.scene.data != before


def test_a_phone_is_told_the_height_at_which_four_figures_are_legible(host):
    page = host(
        one_step(showing(opening_scene(), ["data", "column-space", "residuals", "parameters"])), PHONE
    )
    page.size = PHONE[0], page.state["leastHeight"]
    page.settle()
    assert [(each.rect.left, round(36 * each.scale)) for each in page.panels.values()] == [(0, 16)] * 4
    assert page.state["leastHeight"] == page.size[1]


def test_a_pinch_zooms(host):
    page = host(one_step())
    before = page.scene.panel("data").view
    for phase, apart in (("begin", 40), ("move", 80)):
        page.send({"type": "touch", "phase": phase, "fingers": [[300 - apart, 400], [300 + apart, 400]]})
    after = page.scene.panel("data").view
    assert after.right - after.left == pytest.approx((before.right - before.left) / 2)


def test_a_blank_screen_takes_no_drag(host):
    page = host(one_step())
    before = page.scene.data
    page.settle(key("B"))
    assert page.painted["blank"]
    page.drag(page.position_of(2), page.position_of(2) + 30)
    assert not page.painted["blank"] and page.scene.data == before


@pytest.mark.parametrize("figure", FIGURES)
def test_any_settings_and_keys_leave_a_picture(host, figure):
    scene, chance = showing(opening_scene(), [figure]), random.Random(figure)
    page = host(one_step(replace(scene, experiment=replace(scene.experiment, trials=20))))
    for _ in range(6):
        for setting in chance.sample(list(page.settings.values()), min(1, len(page.settings))):
            value = chance.randrange(len(setting.get("choices", "ab")))
            page.send({"type": "setting", "id": setting["id"], "value": value})
        page.send(key(chance.choice(page.controls["keys"])))
        assert page.layers[figure]["operations"]
