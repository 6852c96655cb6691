"""The built-in course and the examples, as the class sees them."""

import re
from dataclasses import replace
from importlib import resources

import pytest

from hatspace.drawing.notation import NOTATIONS
from hatspace.drawing.text.markup import TEX, with_formulas
from hatspace.figures.lesson_slides import slides_of
from hatspace.figures.slide import Slide
from hatspace.lesson.lesson import Lesson
from hatspace.render.qt.page import PageStyle, compose_page, page_image
from hatspace.storage.lesson_files import built_in_lessons, open_lesson
from support.hidden_points import hidden_points, recorded_choices
from support.pictures import label_faults, near, pixels, text

COURSE = [
    "best-line",
    "pairs",
    "projection",
    "hat-matrix",
    "eigen-space",
    "bias-variance",
    "neighbours",
    "lecture",
]
EXAMPLES = sorted((resources.files("hatspace.resources") / "examples").iterdir(), key=lambda file: file.name)
FILES = built_in_lessons() | {file.name: file for file in EXAMPLES}
SLIDE, OLD_PROJECTOR = PageStyle(), PageStyle(1024, 768)
LARGER_TEXT = PageStyle(900, 600, text_size=1.3)
NUMBER = re.compile(r"\d+\.\d+|\d+")


def clicked_through(step):
    """Each slide that the clicker shows, with five moments of the animation."""
    for slide in slides_of(Lesson((replace(step, keep_points=False),)), clicks=True):
        plays = slide.animation and not slide.held
        for progress in (0.1, 0.25, 0.6, 0.8, 1.0) if plays else (slide.progress,):
            yield replace(slide, progress=progress)


def faults_of(slide, style):
    with recorded_choices() as choices:
        composition = compose_page(slide, style)
    layout = composition.layout
    for panel in composition.panels.values():
        size = panel.rect.width / panel.scale, panel.rect.height / panel.scale
        yield from label_faults(panel.picture, size) + hidden_points(panel.picture, size, choices)
    if style is LARGER_TEXT:
        return  # The lessons' words are written to fit at the usual size.
    if len(layout.words) > 3 or min(word.size for word in layout.words) < 36:
        yield "the title and caption are too long"
    for label in layout.words:
        if "$" in label.text or "\\" in label.text.partition(TEX)[0]:
            yield f"{label.text!r} has a formula that is not typeset"


def test_the_course_is_complete():
    assert list(built_in_lessons()) == COURSE


@pytest.mark.parametrize("name", FILES)
def test_every_click_of_every_step_is_legible(name):
    faults = []
    for number, step in enumerate(open_lesson(FILES[name]).steps, 1):
        slides = list(clicked_through(step))
        for slide in slides:
            for style in (SLIDE, OLD_PROJECTOR, LARGER_TEXT):
                place = f"step {number} at {slide.progress}, {style.width} wide"
                faults += [f"{place}: {fault}" for fault in faults_of(slide, style)]
        for slide in {0: slides[0], len(slides) - 1: slides[-1]}.values():
            figures = pixels(page_image(slide, OLD_PROJECTOR))[90:660]
            assert (~near(figures, "#FFFFFF")).mean() > 0.004, f"step {number} is blank"
    assert not faults


@pytest.mark.parametrize("name", COURSE)
def test_each_step_has_its_words(name):
    lesson = open_lesson(FILES[name])
    assert lesson.title and lesson.summary
    assert len(lesson.steps) in (range(14, 17) if name == "lecture" else range(6, 13))
    for step in lesson.steps:
        assert "?" in step.title + step.caption
        assert step.caption and step.notes
        assert "$" not in with_formulas(step.caption)


def test_the_lecture_takes_fifty_minutes():
    clock = 0
    for step in open_lesson(FILES["lecture"]).steps:
        minutes, until = map(int, re.match(r"(\d+) minutes, until minute (\d+)", step.notes).groups())
        clock += minutes
        assert until == clock
    assert clock == 50


def test_the_lecture_draws_on_every_lesson_in_order():
    homes = {step.title: name for name in COURSE[:-1] for step in open_lesson(FILES[name]).steps}
    drawn = [homes[step.title] for step in open_lesson(FILES["lecture"]).steps[:-1]]
    assert drawn == sorted(drawn, key=COURSE.index)
    assert set(drawn) == set(COURSE[:-1])


# Decimals in the notes that are not readings of the step's own figures.
NOT_READINGS = {
    "Do tall parents have equally tall children?": {"1.08"},
    "Three points: which line now?": {f"{(1 / 3 + 5 / 7 + 3) / 3:.2f}"},
    "And the two furthest apart?": {str(1 / 10)},
    "Is a smaller error a better model?": {"1.5", "12.5"},
    "Can the training error choose for us?": {f"{0.3**2:.2f}"},
    "What if the truth really is a line?": {f"{0.3**2 * 2 / 30:.3f}"},
}


@pytest.mark.parametrize("name", COURSE)
def test_decimals_in_the_notes_are_those_on_the_screen(name):
    wrong = {}
    for step in open_lesson(FILES[name]).steps:
        *earlier, last = clicked_through(step)
        played = [slide for slide in earlier if slide.animation and slide.progress == 1]
        slides = Slide(step.scene.with_model(fit_shown=1.0)), *played, last
        words = " ".join(
            text(panel.picture) for slide in slides for panel in compose_page(slide, SLIDE).panels.values()
        )
        shown = [float(number) for number in NUMBER.findall(words)]
        for quoted in re.findall(r"\d+\.\d+", re.sub(r"ESL (Figure )?[\d.]+", "", step.notes)):
            half = 0.51 * 10 ** -len(quoted.partition(".")[2])
            if quoted not in NOT_READINGS.get(step.title, ()) and not any(
                abs(number - float(quoted)) < half for number in shown
            ):
                wrong.setdefault(step.title, []).append(quoted)
    assert not wrong


@pytest.mark.parametrize("notation", ["statistics", "learning"])
@pytest.mark.parametrize("name", COURSE)
def test_the_course_is_legible_in_the_other_notations(name, notation):
    style = replace(SLIDE, notation=NOTATIONS[notation])
    slides = slides_of(open_lesson(FILES[name]))
    assert not [f"step {slide.number}: {fault}" for slide in slides for fault in faults_of(slide, style)]
