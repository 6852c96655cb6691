"""Step numbers in exports."""

from dataclasses import replace

import pypdfium2
import pytest
from pptx import Presentation

import hatspace
from hatspace.cli import main
from hatspace.errors import InputError
from hatspace.storage.lesson_files import save_lesson
from support.lessons import unframed_lesson


def exported(folder, name, *options, numbered=False):
    lesson = unframed_lesson()
    steps = tuple(
        replace(step, caption=caption)
        for step, caption in zip(lesson.steps, ("", "Words", "$x$"), strict=True)
    )
    save_lesson(replace(lesson, steps=steps, step_numbers=numbered), folder / "week.hatspace")
    arguments = [str(folder / "week.hatspace"), "-o", str(folder / name), "--size", "640x360", *options]
    assert main(["export", *arguments]) == 0
    return folder / name


def corners(path):
    with pypdfium2.PdfDocument(path) as pdf:
        return [
            page.get_textpage().get_text_bounded(page.get_width() - 24, 0, None, 14).strip() for page in pdf
        ]


def test_the_lesson_decides_unless_an_option_does(tmp_path):
    assert corners(exported(tmp_path, "a.pdf", numbered=True)) == ["1", "2", "3"]
    assert corners(exported(tmp_path, "b.pdf", "--step-numbers", "--step", "2")) == ["2"]
    assert corners(exported(tmp_path, "c.pdf", "--no-step-numbers", "--step", "2", numbered=True)) == [""]


def test_a_deck_has_a_field_where_the_step_is_the_slide(tmp_path):
    def numbers(path, kind):
        return [
            slide.element.xpath(f".//p:sp[.//@name='Step number']//a:{kind}/a:t/text()")
            for slide in Presentation(path).slides
        ]

    assert numbers(exported(tmp_path, "a.pptx", "--step-numbers"), "fld")[:2] == [["1"], ["2"]]
    assert numbers(exported(tmp_path, "b.pptx", "--step-numbers", "--step", "2"), "r") == [["2"]]


def test_python_gives_the_number(tmp_path):
    points = [0, 1, 2], [6, 0, 0]
    assert corners(hatspace.export(*points, tmp_path / "a.pdf", size=(640, 360), step_numbers=7)) == ["7"]
    with pytest.raises(InputError, match="step_numbers"):
        hatspace.export(*points, tmp_path / "b.pdf", step_numbers=-1)
