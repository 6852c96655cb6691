import os
import shutil
import subprocess
import sys

import pytest

from hatspace.drawing.marks import Label
from hatspace.drawing.text.markup import tex
from hatspace.errors import InputError
from hatspace.figures.slide import Slide
from hatspace.lesson.scene import opening_scene
from hatspace.output.export import export
from hatspace.output.request import FORMATS, ExportOptions, ExportRequest
from hatspace.render.qt.missing_fonts import font_advice, missing_letters
from support.lessons import NO_FONT
from support.readers import rgba, svg_pixels, worst_patch

linux_fonts = pytest.mark.skipif(sys.platform != "linux", reason="chooses fonts through fontconfig")


def export_with_fonts(folder, header, fonts=""):
    (folder / "t.csv").write_text(f"{header},b\n1,2\n2,5\n3,4\n", "utf-8")
    (settings := folder / "fonts.conf").write_text(
        f"<fontconfig>{fonts}<cachedir>{folder}/cache</cachedir></fontconfig>"
    )
    command = [sys.executable, "-m", "hatspace", "export", "t.csv", "-o", "a.png"]
    environment = os.environ | {"FONTCONFIG_FILE": str(settings), "PYTHONIOENCODING": "utf-8"}
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, encoding="utf-8")


@linux_fonts
@pytest.mark.parametrize(
    ("header", "advice"),
    [
        ("时间", ("Chinese (时间 U+65F6)", "Noto Sans CJK", "apt install fonts-noto-cjk")),
        ("समय", ("Devanagari", "Noto Sans Devanagari", "fonts-noto-core")),
        ("الوقت", ("Arabic", "Noto Sans Arabic")),
    ],
    ids=["Chinese", "Hindi", "Arabic"],
)
def test_a_machine_with_no_fonts_names_the_one_to_install(tmp_path, header, advice):
    done = export_with_fonts(tmp_path, header)
    (line,) = done.stderr.splitlines()
    assert done.returncode == 2 and all(part in line for part in advice)
    assert not (tmp_path / "a.png").exists()


@linux_fonts
def test_a_font_of_the_system_is_used(tmp_path):
    done = export_with_fonts(tmp_path, "الوقت", "<include>/etc/fonts/fonts.conf</include>")
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize("suffix", FORMATS)
def test_no_format_is_written_without_its_font(tmp_path, suffix):
    exhibits = Slide(opening_scene()), Slide(opening_scene(), f"Why {NO_FONT}?")
    with pytest.raises(InputError, match=r"no font for .*U\+E1234"):
        export(ExportRequest(exhibits, tmp_path / f"a{suffix}", ExportOptions(size=(96, 64))))
    assert not list(tmp_path.iterdir())


def test_only_what_is_painted_needs_a_font(tmp_path):
    exhibit = Slide(opening_scene(), caption=NO_FONT, notes=NO_FONT)
    options = ExportOptions(size=(96, 64), captions=False, notes=True)
    assert export(ExportRequest((exhibit,), tmp_path / "a.pptx", options))[0].exists()
    unseen = Label((0, 0), NO_FONT, opacity=0)
    assert missing_letters([unseen, Label((0, 0), f"e\u0301\u200d\u00ad Ж σ² ⟂ {tex('x')}")]) == ""
    assert missing_letters([Label((0, 0), tex(f"x{NO_FONT}"))]) == NO_FONT


@pytest.mark.parametrize(("platform", "cure"), [("win32", "Optional features"), ("darwin", "Font Book")])
def test_the_cure_is_that_of_the_system(monkeypatch, platform, cure):
    monkeypatch.setattr(sys, "platform", platform)
    advice = font_advice("한ก")
    assert all(part in advice for part in ("Korean", "Thai", "Noto Sans Thai", cure)) and "apt" not in advice


def test_colour_emoji_reach_an_svg(tmp_path):
    if missing_letters([Label((0, 0), "🎉")]) or not shutil.which("rsvg-convert"):
        pytest.skip("needs an emoji font and rsvg-convert")
    exhibit = Slide(opening_scene(), "Done 🎉🎉 at last")
    svg, png = (
        export(ExportRequest((exhibit,), tmp_path / name, ExportOptions(size=(960, 540))))[0]
        for name in ("a.svg", "a.png")
    )
    assert worst_patch(rgba(png), svg_pixels(svg)) < 16
    assert (rgba(png)[:50, :, 0].astype(int) - rgba(png)[:50, :, 2]).max() > 100
