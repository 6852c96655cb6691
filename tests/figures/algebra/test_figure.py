import numpy as np
import pytest

from hatspace.drawing.marks import TICK_SIZE, Label, Polygons
from hatspace.drawing.picture import Target
from hatspace.drawing.text.markup import unstyled
from hatspace.errors import InputError
from hatspace.figures.algebra.figure import TOPIC
from hatspace.figures.algebra.latex_export import latex_of
from hatspace.figures.algebra.topics import REVEALED, TOPICS, page_of
from hatspace.figures.scenes import advanced, check_panels
from hatspace.lesson.data import Data, from_points
from hatspace.lesson.edits import move_point
from hatspace.lesson.scene import Scene
from hatspace.lesson.table import Column, Table
from support.pictures import FULL, HALF, QUARTER, draw, label_faults, marks, scene_of, text
from support.reference import DEGENERATE, SET_A

CAPTIONED, SMALLEST = (960, 830), (740, 600)
OF_THE_DATA = list(TOPICS)[:8]


def on(topic, scene=None, **options):
    return (scene or scene_of(SET_A, "algebra")).with_options("algebra", topic=topic, **options)


def places(picture):
    """Without the count of lines, and the note of the newest at the foot."""
    labels = [label for label in marks(picture, Label) if " of " not in label.text]
    return {
        (label.at, label.size) for label in labels if not (label.at[1] > 1000 and label.text.endswith("."))
    }


@pytest.mark.parametrize("topic", TOPICS)
def test_every_line_fits_legibly(topic):
    for size in FULL, HALF, CAPTIONED, QUARTER:
        picture = draw(on(topic), "algebra", size)
        assert not label_faults(picture, size)
        assert not [label for label in marks(picture, Label) if label.align == 1 and " of " in label.text]
        assert min(label.size for label in picture.marks[1:]) >= TICK_SIZE
    assert not label_faults(draw(on(topic), "algebra", SMALLEST, gliding=True), SMALLEST)


@pytest.mark.parametrize("name", DEGENERATE)
def test_degenerate_scenes_are_explained(name):
    for topic in OF_THE_DATA:
        scene = on(topic, scene_of(DEGENERATE[name], "algebra"))
        picture = draw(scene, "algebra", CAPTIONED)
        assert not label_faults(picture, CAPTIONED)
        assert "undefined" not in [label.text for label in picture.marks[1:]]
        assert latex_of(scene).endswith(".\n")


def awkward_scenes():
    x, y = np.array(SET_A, dtype=float)
    plain = Scene(from_points(x, y))
    wide = np.random.default_rng(0).normal(size=(8, 40))
    return {
        "time stamps": Scene(from_points(x + 1e9, y * 1e-12)),
        "tiny and curved": Scene(from_points(x * 1e-12, y * 1e12)).with_model(degree=4),
        "overflowing": Scene(from_points(np.arange(40) * 1e12, wide[0])).with_model(degree=30),
        "zero column": Scene(from_points(0 * x, y)).with_model(intercept=False),
        "no terms": plain.with_model(degree=0, intercept=False),
        "constant": plain.with_model(degree=0, ridge=1.0),
        "radial": plain.with_model(features="rbf"),
        "learner": plain.with_model(features="learner"),
        "predictors": Scene(Data(Table(tuple(Column("c", row) for row in wide)), tuple(range(7)), 7)),
    }


@pytest.mark.parametrize("name", awkward_scenes())
def test_any_model_and_scale_is_drawn(name):
    for topic in OF_THE_DATA:
        scene = on(topic, awkward_scenes()[name])
        picture = draw(scene, "algebra", QUARTER)
        assert not label_faults(picture, QUARTER)
        assert "undefined" not in [label.text for label in picture.marks[1:]]
        assert latex_of(scene).isascii()


@pytest.mark.parametrize("changes", [{"n": 2}, {"noise": 0.0}, {"design": "random", "learner": "ridge"}])
def test_any_experiment_is_drawn(changes):
    for topic in list(TOPICS)[8:]:
        scene = on(topic).with_experiment(**changes)
        assert not label_faults(draw(scene, "algebra"))
        assert latex_of(scene).isascii()


@pytest.mark.parametrize("topic", OF_THE_DATA)
def test_nothing_moves_during_a_drag(topic):
    """On the way, m, C and Σy pass through 0."""
    scenes = [move_point(on(topic), 5, 8 + y / 40, y) for y in np.linspace(30, -30, 61)]
    pictures = [draw(scene, "algebra", dragged=Target("point", 5, True)) for scene in scenes]
    assert all(places(picture) == places(pictures[0]) for picture in pictures)
    assert text(pictures[0]) != text(pictures[-1])
    heights = [
        {(at[1], size) for at, size in places(each)} for each in (pictures[0], draw(scenes[0], "algebra"))
    ]
    if topic not in ("hat", "svd", "matrices"):  # These also light the dragged row.
        assert heights[0] == heights[1]


@pytest.mark.parametrize("topic", TOPICS)
def test_shown_lines_stay_put_as_the_clicker_advances(topic):
    scene, before = on(topic, lines=1), set()
    assert advanced(scene, -1) is None
    while scene:
        now = places(draw(scene, "algebra"))
        assert now > before
        scene, before = advanced(scene, 1), now
    assert before == places(draw(on(topic), "algebra"))
    assert advanced(on(topic), 1) is advanced(on(topic), -1) is None


def test_a_long_page_scrolls_to_its_newest_line():
    first, last = (draw(on("matrices", lines=lines), "algebra", SMALLEST) for lines in (1, 5))
    assert "1 of 5" in text(first)
    assert "–5 of 5" in text(last)
    assert "0.8565" in text(last)
    assert min(label.size for label in last.marks[1:]) == TICK_SIZE
    assert " of 5" not in text(draw(on("matrices"), "algebra", SMALLEST))


def test_selected_rows_stay_in_view_and_are_lit():
    scene = Scene(from_points(np.arange(1000), np.arange(1000) % 7), selection=(321, 765))
    picture = draw(on("matrices", scene), "algebra", QUARTER)
    patches = [patch.corners[0] for patch in marks(picture, Polygons, "accent")]
    lit = [
        label.text
        for label in picture.marks[1:]
        if any((patch.min(0) < label.at).all() and (patch.max(0) > label.at).all() for patch in patches)
    ]
    assert lit == ["321", "765", "6", "2"]


def test_another_topic_starts_from_its_first_line_only_when_revealing():
    assert REVEALED.get(TOPIC.set(on("hat", lines=4), "svd")) == 1
    assert REVEALED.get(TOPIC.set(on("hat"), "svd")) == 0


@pytest.mark.parametrize("options", [{"lines": -1}, {"lines": 1.5}, {"topic": "alchemy"}])
def test_bad_options_are_refused(options):
    with pytest.raises(InputError):
        check_panels(scene_of(SET_A, "algebra").with_options("algebra", **options))


def test_on_half_a_slide_the_notes_make_way_for_large_formulas():
    picture = draw(on("calculus", lines=2), "algebra", (960, 830))
    first, second = (line.note for line in page_of(on("calculus")).lines[:2])
    assert unstyled(second) in text(picture)
    assert unstyled(first) not in text(picture)
    assert max(label.size for label in marks(picture, Label) if label.text == "=") >= 36
