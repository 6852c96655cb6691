"""The learners of scikit-learn in a page: what the steps show is there, and nothing else is asked for."""

import pytest

from hatspace.figures.scenes import showing
from hatspace.figures.slide import Slide
from hatspace.lesson.lesson import Click, Lesson, Step
from hatspace.lesson.scene import opening_scene
from hatspace.render.qt.page import PageStyle, compose_page
from hatspace.web.resetting import FIXED, REFUSED
from support.web_host import command, key

SMOOTH = showing(opening_scene(), ["trials"]).with_experiment(trials=20)
TREES = SMOOTH.with_experiment(learner="tree", complexity=2)
TREE_FIT = showing(TREES, ["data"]).with_model(features="learner")


@pytest.fixture
def offline(host, monkeypatch):
    """Opens a lesson, after whose export nothing can be fitted or found in the cache."""

    def open_one(*steps):
        page = host(Lesson(steps))
        monkeypatch.setattr("hatspace.maths.lab.estimators.fit_batch", None)
        monkeypatch.setattr("hatspace.tasks.schedulers.cached_outcome", lambda *_: None)
        return page

    return open_one


def on_desktop(scene):
    (panel,) = compose_page(Slide(scene), PageStyle()).panels.values()
    return panel.picture.description


def test_each_click_shows_the_desktops_numbers(offline):
    deeper = TREES.with_experiment(complexity=4, noise=0.5)
    expected = [on_desktop(TREES), on_desktop(deeper), on_desktop(TREE_FIT)]
    page = offline(Step(SMOOTH), Step(TREES, clicks=(Click(deeper),)), Step(TREE_FIT))
    assert page.controls["fixed"] == ""
    for description in expected:
        page.settle(key("PgDown"))
        assert (page.picture(page.scene.shown[0]).description, page.controls["fixed"]) == (description, FIXED)
    assert not page.messages


def test_what_would_need_another_fit_is_disabled(offline):
    page = offline(Step(TREES))
    learner = page.settings["Learner"]
    assert [learner["choices"][each] for each in learner["disabled"]] == [
        "Bagged trees",
        "Boosting",
        "Network",
    ]
    assert not any(page.settings[title]["enabled"] for title in ("Depth", "Noise σ", "Truth", "Trials"))
    page.set("Learner", 0)
    assert page.settings["Noise σ"]["enabled"] and page.controls["fixed"] == ""


def test_a_change_that_is_asked_for_all_the_same_is_refused(offline):
    page = offline(Step(TREES))
    before = page.picture("trials").description
    page.set("Noise σ", 200)
    assert page.messages == [REFUSED] and page.picture("trials").description == before
    for each in ("edit.undo", "edit.redo"):
        page.settle(command(each))
        assert page.picture("trials").description == before


def test_the_points_under_a_fixed_fit_stay_but_the_view_moves(offline):
    page = offline(Step(TREE_FIT))
    before = page.scene
    page.drag(page.position_of(2), page.position_of(2) - (0, 40))
    assert page.scene.data == before.data and set(page.messages) == {REFUSED}
    page.settle({"type": "wheel", "x": 600, "y": 300, "factor": 2})
    assert page.scene.panel("data").view != before.panel("data").view
    assert "training error" in page.text()


def test_a_click_to_a_fixed_learner_puts_away_changes_that_it_cannot_follow(offline):
    expected = on_desktop(TREES)
    page = offline(Step(SMOOTH, clicks=(Click(TREES),)))
    page.set("Noise σ", 200)
    page.settle(key("PgDown"))
    assert page.picture("trials").description == expected and page.controls["click"] == 1
