"""A lecturer's own lesson: awkward words, private notes, a column that no step uses, and scikit-learn."""

from dataclasses import replace

import pytest

from hatspace.figures.lesson_slides import slides_of
from hatspace.figures.scenes import showing, with_initial_views
from hatspace.lesson.lesson import Lesson, Step
from hatspace.lesson.scene import Scene, opening_scene
from hatspace.storage.lesson_files import save_lesson
from hatspace.tables.choose import choose_columns
from hatspace.tables.reader import read_text
from support.browser.page import CANVAS, WATCH
from support.browser.pictures import mismatch, png_of

MARKUP = '</script><script>ran=1</script><img src=x onerror="ran=1"><!-- &amp;'
TABLE = "</script>,<b>y,who,salary\n1,2,</title>,987654\n2,1,<i>,876543\n3,5,<!--,765432\n4,4,&lt;,654321\n"
NOTES = "Ask the back row first"
KEEP_PAYLOAD = """() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
        if (message.name === "start") globalThis.payload = message.values[0];
        post.call(this, message);
    };
}"""


def own_lesson():
    table = with_initial_views(Scene(choose_columns(read_text(TABLE), ["</script>"], "<b>y", "who")))
    lab = showing(opening_scene(), ["trials"]).with_experiment(learner="tree", complexity=3, trials=20)
    steps = Step(table, MARKUP, MARKUP, NOTES), Step(with_initial_views(lab), "A tree")
    return replace(Lesson(steps), title=MARKUP)


@pytest.fixture
def file(exported, tmp_path):
    save_lesson(own_lesson(), tmp_path / "private-name.hatspace")
    return exported(tmp_path / "private-name.hatspace", "own.html")


def test_words_stay_text_and_nothing_private_is_in_the_page(file, open_page, tmp_path):
    page = open_page(file.as_uri(), before=(WATCH, KEEP_PAYLOAD)).wait_until_live()
    page.give_canvas(CANVAS)
    assert page.evaluate("document.title") == page.text("h1") == page.text("#step-list bdi") == MARKUP
    assert MARKUP in page.text("#descriptions")
    assert "<b>y against </script>" in page.descriptions[0]
    assert page.evaluate("[globalThis.ran, document.querySelector('img[src=x], main b')]") == [None, None]
    assert not mismatch(page.picture(), png_of(slides_of(own_lesson())[0], tmp_path))

    held = page.evaluate("payload") + file.read_text("utf-8")
    assert "<b>y" in held
    assert not [
        each for each in (NOTES, "salary", "987654", "private-name", str(file.parent)) if each in held
    ]
    page.check_no_faults()


def test_a_learner_of_scikit_learn_shows_the_desktops_results_and_says_that_they_are_fixed(
    file, open_page, tmp_path
):
    page = open_page(f"{file.as_uri()}#2").wait_until_live()
    page.give_canvas(CANVAS)
    assert page.place == (2, 0)
    assert not mismatch(page.picture(), png_of(slides_of(own_lesson())[1], tmp_path))
    assert page.shown("#fixed")
    assert "fixed" in page.text("#fixed")
    page.click_on("#show-panel")
    assert page.evaluate("[...document.querySelectorAll('#panel [type=range]')].some(each => each.disabled)")
    page.keys("PageUp")
    assert not page.text("#fixed")
    page.check_no_faults()
