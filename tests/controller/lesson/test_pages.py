from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hatspace.controller.display.display import MAIN
from hatspace.controller.lesson.editing import reword
from hatspace.controller.lesson.page_editing import add_pages, replace_pdf
from hatspace.controller.lesson.page_replacement import with_pdf_replaced
from hatspace.controller.lesson.page_steps import page_step, pdfs_in
from hatspace.controller.lesson.state import LessonState
from hatspace.errors import InputError
from hatspace.figures.attached import page_on_show
from hatspace.figures.scenes import showing
from hatspace.lesson.data import from_points
from hatspace.lesson.extras import Extras
from hatspace.lesson.lesson import Click, Lesson, Step
from hatspace.lesson.scene import Scene, opening_scene
from hatspace.storage.trimming import trimmed
from support.annotating import draw, middle, ring, strokes
from support.pdfs import handmade, pages_of, slides

A, B, C, D, E = (
    "Aims: fit a line; judge it",
    "Background: heights of parents; Galton",
    "Costs: absolute errors; squared errors",
    "Data: occupations; income and prestige",
    "End: reading; exercises",
)


def pdf(*texts, name="slides.pdf"):
    return pages_of(slides(*texts), name)


def lesson_of(*items):
    """A step for each page, and a live step for each title."""
    scene = opening_scene()
    steps = (Step(scene, each) if isinstance(each, str) else page_step(each, scene) for each in items)
    return LessonState().followed_by(*steps)


def outline(state):
    """The first letter of each page's heading, and the title of each live step."""
    pages = [(page_on_show(step.scene), step) for step in state.steps.values()]
    return " ".join(page.heading[0] if page else step.title for page, step in pages)


def replaced(state, *texts):
    return with_pdf_replaced(state, pdfs_in(state)[0], pdf(*texts))


def test_a_whole_pdf_is_one_undo_step_and_a_live_step_gets_the_figures_back(app):
    points = from_points([1, 2, 3], [2, 1, 5])
    app.controller.data.choose(points)
    before = app.scene
    add_pages(app.lesson, pdf(A, B, C))
    app.settle()
    assert outline(app.lesson.state) == "A B C" and "fit a line" in app.picture("page").description
    app.run("step.add")
    assert (app.lesson.state.index, app.scene.data, app.scene.shown) == (1, points, before.shown)
    app.run("edit.undo", "edit.undo")
    assert not app.lesson.state.steps and app.scene == before


def test_the_points_that_the_class_left_pass_through_pages(app):
    app.run("step.add")
    add_pages(app.lesson, pdf(A, B))
    app.lesson.go_to_index(2)
    app.run("step.add-live")
    app.lesson.go_to_index(0)
    app.run("present.start")
    app.settle()
    dragged = app.drag_a_point()
    app.lesson.go_to_index(3)
    assert app.scene.data == dragged and "data" in app.scene.shown


def test_after_reopening_a_live_step_among_the_first_pages_has_the_points_of_the_lesson(app):
    live = Step(Scene(from_points([1, 2, 3], [2, 1, 5]), shown=("data", "residuals")))
    app.open_lesson(trimmed(Lesson((page_step(pdf(A)[0], opening_scene()), live)), Extras()))
    assert not app.scene.data.next_id
    app.run("step.add")
    assert (app.rows.y.tolist(), app.scene.shown) == ([2, 1, 5], live.scene.shown)


def test_a_table_that_is_opened_on_a_page_leaves_the_page_there(app):
    add_pages(app.lesson, pdf(A, B))
    app.controller.data.choose(points := from_points([1, 2, 3], [2, 1, 5]))
    assert outline(app.lesson.state) == "A B"
    app.lesson.go_to_index(1)
    app.run("step.add-live")
    assert app.scene.data == points


def test_a_single_page_fills_an_empty_place_beside_other_figures(app):
    app.editor.edit("Show", lambda scene: showing(scene, ["data", "page"]))
    add_pages(app.lesson, pdf(A))
    app.settle()
    (region,) = app.picture("page").regions
    assert not app.lesson.state.steps and region.rect.width / region.rect.height == pytest.approx(16 / 9)


@pytest.mark.parametrize(
    ("newer", "expected", "report"),
    [
        ((A, B, C, D), "A 1 B C 2 D", "No page has changed."),
        ((E, A, B, C, D), "E A 1 B C 2 D", "1 page added (1)."),
        ((A, E, B, C, D), "A 1 E B C 2 D", "1 page added (2)."),
        ((A, B, D), "A 1 B 2 D", "1 page removed (was 3)."),
        ((C, A, B, D), "C 2 A 1 B D", "1 page moved (1)."),
        ((A, B, "Losses: absolute errors; squared errors", D), "A 1 B L 2 D", "1 page changed (3)."),
        ((A, B, "Xeno: quite other words", D), "A 1 B X 2 D", "1 page changed (3)."),
        (
            (C + "; more", E, A, B),
            "C 2 E A 1 B",
            "1 page changed (1), 1 page added (2), 1 page moved (1), 1 ",
        ),
    ],
)
def test_live_steps_stay_after_the_pages_that_they_followed(newer, expected, report):
    a, b, c, d = pdf(A, B, C, D)
    state, said = replaced(lesson_of(a, "1", b, c, "2", d), *newer)
    assert outline(state) == expected and said.startswith(report)
    assert pdfs_in(state) == [pdf(*newer)[0].pdf]


@given(st.permutations([A, B, C, D, E]), st.integers(1, 5))
def test_any_order_and_choice_of_pages_is_followed(order, count):
    state = lesson_of(*(each for page in pdf(A, B, C, D) for each in (page, page.heading[0].lower())))
    newer = order[:count]
    if set(newer) != {E}:
        after = outline(replaced(state, *newer)[0]).split()
        assert sorted(filter(str.islower, after)) == list("abcd")
        kept = [each for each in after if each.isupper()]
        assert kept == [text[0] for text in newer]
        assert all(after[after.index(each) + 1] == each.lower() for each in kept if each != "E")


def test_a_live_step_after_a_frame_waits_for_its_new_overlay_but_one_inside_it_does_not():
    overlays = ["Frame: " + "; ".join(["one", "two", "three", "four"][:count]) for count in (1, 2, 3, 4)]
    first, third, end = pdf(overlays[0], overlays[2], E)
    assert outline(replaced(lesson_of(first, "1", third, "2", end), *overlays, E)[0]) == "F 1 F F F 2 E"


def test_wholly_new_pages_take_the_place_of_the_old_ones():
    assert outline(replaced(lesson_of("1", *pdf(A), "2"), D, E)[0]) == "1 D E 2"


def test_a_step_that_kept_the_points_shows_the_same_ones_after_its_page_has_moved():
    a, b, c = (page_step(page, opening_scene()) for page in pdf(A, B, C))
    own = Step(Scene(from_points([1, 2, 3], [2, 1, 5])), "1")
    keeping = Step(opening_scene(), "2", keep_points=True)
    state, _ = replaced(LessonState().followed_by(a, own, b, c, keeping), C, A, B)
    assert outline(state) == "C 2 A 1 B" and state.scene_at(state.ids[1]).data == own.scene.data


def test_deleted_pages_stay_away_even_when_edited_but_a_new_one_in_their_place_comes():
    a, _, _, d = pdf(A, B, C, D)
    state, _ = replaced(lesson_of(a, d), A, B + "; Pearson", E, D)
    assert outline(state) == "A E D"
    assert outline(replaced(state, A, B, E, D)[0]) == "A E D"


def test_pages_with_no_text_are_known_by_their_look():
    bars = [b"%d 50 20 90 re f" % left for left in (10, 100, 200)]
    old, new = pages_of(handmade(*bars[:2])), pages_of(handmade(bars[2], *bars[:2]))
    state, _ = with_pdf_replaced(lesson_of(old[0], "1", old[1]), old[0].pdf, new)
    assert [page_on_show(step.scene) for step in state.steps.values()] == [new[0], new[1], None, new[2]]


def test_a_step_keeps_its_words_and_clicks_and_one_with_them_outlives_its_page(app):
    a, b, c = pdf(A, B, C)
    state = lesson_of(a, b, c)
    click = Click(showing(state.step.scene, ["page", "data"]), "And the points")
    app.lesson.show(state.revised(replace(state.step, notes="Slowly", clicks=(click,))))
    app.lesson.go_to_index(1)
    reword(app.lesson, "caption", "Mine")
    before, newer = app.lesson.edited, pdf(E, A + "; and more")
    report = replace_pdf(app.lesson, a.pdf, newer)
    _, first, second = app.lesson.edited.steps
    assert (first.notes, first.captions) == ("Slowly", ("", "And the points"))
    assert list(map(page_on_show, first.scenes)) == [newer[1]] * 2
    assert (second.caption, page_on_show(second.scene).text) == ("Mine", b.text)
    assert "Step 3 keeps its old page" in report
    app.run("edit.undo")
    assert app.lesson.edited == before


@pytest.mark.parametrize(("ground", "role"), [(b"1 g", "shade"), (b"0.1 g", "shine")])
def test_black_ink_shows_on_a_page_and_stays_with_it_when_it_shrinks_and_is_replaced(app, ground, role):
    old, new = (
        pages_of(handmade(ground + b" 0 0 320 180 re f" + more)) for more in (b"", b" 1 0 0 rg 9 99 9 9 re f")
    )
    add_pages(app.lesson, old)
    app.settle()
    app.controller.tools.take("pen")
    app.controller.tools.choose_colour("black")
    draw(app, ring(app, app.centre("page")))
    app.editor.edit("Show", lambda scene: showing(scene, ["data", "page"]))
    replace_pdf(app.lesson, old[0].pdf, new)
    app.settle()
    assert page_on_show(app.scene) == new[0]
    assert middle(strokes(app)[0]) == pytest.approx(app.centre("page"), abs=2)
    assert app.controller.display.annotations(MAIN).strokes[0].line.role == role


def test_only_the_chosen_pdf_is_replaced():
    other = pdf(A, B, name="other.pdf")
    state, _ = replaced(lesson_of(*pdf(A, B), "1", *other), A, B, C)
    assert outline(state) == "A B 1 C A B" and pdfs_in(state)[1] == other[0].pdf


def test_a_picture_cannot_replace_a_pdf(app):
    add_pages(app.lesson, pages := pdf(A))
    with pytest.raises(InputError, match=r"cannot replace slides\.pdf: that file is a picture"):
        replace_pdf(app.lesson, pages[0].pdf, [replace(pages[0], pdf=None)])
