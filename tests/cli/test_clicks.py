"""`export --clicks`, and the page of a step without it."""

import numpy as np

import hatspace
from hatspace.cli import main
from support.readers import rgba

SMALL = "--size", "480x270"


def pages(folder, *arguments):
    folder.mkdir()
    assert not main(["export", "lecture", "-o", str(folder / "p.png"), *SMALL, *arguments])
    return [rgba(path) for path in sorted(folder.iterdir())]


def test_a_step_s_page_is_its_last_click(tmp_path):
    (page,) = pages(tmp_path / "step", "--step", "5")
    first, *_, last = pages(tmp_path / "clicks", "--step", "5", "--clicks")
    assert np.array_equal(page, last) and not np.array_equal(first, last)


def test_python_gives_a_page_for_each_line(tmp_path):
    options = {"figures": "text", "set": {"text.markdown": "- a\n- b\n- c"}, "size": (480, 270)}
    hatspace.export([0, 1, 2], [6, 0, 0], tmp_path / "p.png", clicks=True, **options)
    inked = [(rgba(path)[..., 0] < 128).sum() for path in sorted(tmp_path.iterdir())]
    assert len(inked) >= 3 and (np.diff(inked) > 0).all()
