import os
import shutil
from pathlib import Path

import pytest
from PIL import Image

from hatspace.figures.scenes import showing
from hatspace.figures.slide import Slide
from hatspace.lesson.scene import opening_scene
from hatspace.output import numbered
from hatspace.output.export import export
from hatspace.output.request import IMAGES, ExportOptions, ExportRequest

PAGE = Slide(showing(opening_scene(), ["residuals"]))
RELEASED = Path(__file__).with_name("version-0.1-page")


def pages(path, count, progress=lambda _: None):
    remarks = []
    export(
        ExportRequest((PAGE,) * count, path, ExportOptions(size=(64, 64)), numbered=True),
        progress,
        remarks.append,
    )
    return remarks


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def numbers(count, suffix, digits=2):
    return [f"l-{number:0{digits}}{suffix}" for number in range(1, count + 1)]


@pytest.mark.parametrize("suffix", IMAGES)
@pytest.mark.parametrize(("before", "after"), [(16, 11), (100, 11), (3, 100), (2, 1)])
def test_no_page_of_an_earlier_export_remains(tmp_path, suffix, before, after):
    assert pages(tmp_path / f"l{suffix}", before) == []
    (remark,) = pages(tmp_path / f"l{suffix}", after)
    assert names(tmp_path) == numbers(after, suffix, max(2, len(str(after))))
    assert remark.startswith("removed ") and f"{before}{suffix}" in remark


@pytest.mark.parametrize("suffix", IMAGES)
def test_the_user_s_files_are_kept_and_named(tmp_path, suffix):
    def page(number):
        return tmp_path / f"l-{number}{suffix}"

    pages(tmp_path / f"l{suffix}", 5)
    page("03").write_bytes(page("03").read_bytes().replace(b"64", b"65").replace(b"IDAT", b"IDAt"))
    page("04").write_text("mine")
    shutil.copy2(page("01"), page("06"))
    export(ExportRequest((PAGE,), page("07"), ExportOptions(size=(64, 64))))
    page("08").mkdir()
    shutil.copy2(page("05"), page("05 copy"))
    pages(page("old"), 2)
    before = names(tmp_path)
    removed, kept = pages(tmp_path / f"l{suffix}", 2)
    assert set(before) - set(names(tmp_path)) == {page("05").name}
    assert removed.startswith(f"removed {page('05').name},")
    assert kept.startswith("kept " + ", ".join(page(f"0{number}").name for number in (3, 4, 6, 7, 8)))


def test_a_cancelled_export_removes_nothing(tmp_path):
    def cancel(fraction):
        if fraction == 1:
            raise KeyboardInterrupt

    pages(tmp_path / "l.png", 4)
    with pytest.raises(KeyboardInterrupt):
        pages(tmp_path / "l.png", 2, cancel)
    assert names(tmp_path) == numbers(4, ".png")


def test_a_single_picture_leaves_the_numbered_ones(tmp_path):
    pages(tmp_path / "l.png", 2)
    export(ExportRequest((PAGE,), tmp_path / "l.png", ExportOptions(size=(64, 64))))
    assert names(tmp_path) == [*numbers(2, ".png"), "l.png"]


@pytest.mark.skipif(os.name == "nt", reason="needs links")
def test_a_page_that_a_new_page_links_to_is_not_stale(tmp_path):
    pages(tmp_path / "l.png", 3)
    (tmp_path / "l-01.png").unlink()
    (tmp_path / "l-01.png").symlink_to("l-03.png")
    pages(tmp_path / "l.png", 2)
    assert (tmp_path / "l-01.png").is_file()


@pytest.mark.parametrize("suffix", IMAGES)
@pytest.mark.parametrize("digits", [2, 3])
def test_pages_of_version_0_1_are_told_by_their_encoding_and_times(tmp_path, monkeypatch, suffix, digits):
    files = [tmp_path / name for name in numbers(9, suffix, digits)]
    for file in files:
        shutil.copy(RELEASED.with_name(RELEASED.name + suffix), file)
    # The fifth is another program's, the sixth was exported alone, and the eighth and ninth follow a gap.
    Image.new("RGB", (64, 64)).save(files[4], "png", dpi=(96, 96))
    files[6].unlink()
    monkeypatch.setattr(numbered, "_named_at", lambda path: 60.0 if path == files[5] else 0.0)
    pages(tmp_path / f"l{suffix}", 2)
    assert names(tmp_path) == sorted([*numbers(2, suffix), *(files[index].name for index in (4, 5, 7, 8))])
