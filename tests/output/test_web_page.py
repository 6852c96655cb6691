import base64
import gzip
import hashlib
import io
import json
import re
from dataclasses import replace
from html.parser import HTMLParser
from pathlib import Path

import numpy as np
import pytest
from fontTools.ttLib import TTFont
from PIL import Image

import hatspace
from hatspace.cli import main
from hatspace.figures.lesson_slides import slides_of
from hatspace.figures.slide import Slide
from hatspace.lesson import edits
from hatspace.lesson.format.document import decode_document
from hatspace.lesson.lesson import Lesson, Step
from hatspace.lesson.scene import opening_scene
from hatspace.output.export import export
from hatspace.output.html.writing import write_page
from hatspace.output.request import ExportOptions, ExportRequest
from hatspace.render.qt.page import PageStyle, page_image
from hatspace.storage.lesson_files import save_lesson
from support.lessons import SECRET, short_lesson
from support.pdfs import slides
from support.pictures import pixels

SIZE = 480, 270


class Document(HTMLParser):
    """An exported page, as its tags, its text and the lesson that it holds."""

    def __init__(self, path):
        super().__init__()
        self.source, self.tags = Path(path).read_bytes().decode(), []
        self.feed(self.source)
        (packed,) = (tag["text"] for tag in self.tags if tag.get("data-file") == "lesson.json.gz")
        self.payload_text = gzip.decompress(base64.b64decode(packed)).decode()
        self.payload = json.loads(self.payload_text)
        self.lesson = decode_document(json.loads(self.payload["lesson"])).lesson

    def handle_starttag(self, tag, attributes):
        self.tags.append({"tag": tag, "text": "", **dict(attributes)})

    def handle_data(self, data):
        if self.tags and data.strip():
            self.tags[-1]["text"] += data

    def all(self, name):
        return [tag for tag in self.tags if tag["tag"] == name]

    def holds(self, words):
        return words in self.source or words in self.payload_text

    def stills(self):
        files = (io.BytesIO(base64.b64decode(tag["src"].split(",")[1])) for tag in self.all("img"))
        return [np.asarray(Image.open(file).convert("RGB"), float) for file in files]


@pytest.fixture(autouse=True)
def _lesson(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save_lesson(replace(short_lesson(), title="Short", summary="For my own eyes"), Path("l.hatspace"))


def exported(*arguments, name="a.html"):
    assert main(["export", *arguments, "--size", "480x270", "-o", name]) == 0
    return Document(name)


def unlike(still, slide):
    return np.abs(still - pixels(page_image(slide, PageStyle(*SIZE)))[..., :3]).mean()


def test_a_page_has_described_stills_before_its_runtime_and_a_policy_that_allows_only_its_own_parts():
    page, presses = exported("l.hatspace"), slides_of(short_lesson(), clicks=True)
    assert [len(step.clicks) for step in page.lesson.steps] == [1, 0, 0, 0]
    assert not page.holds(SECRET) and not page.holds("For my own eyes")
    assert all(len(tag["alt"]) > 30 for tag in page.all("img"))
    assert page.source.rindex("<img") < page.source.index('data-file="worker') < 1_500_000
    first, *_, last = page.stills()
    assert unlike(first, presses[0]) < 3 < unlike(last, presses[0]) and unlike(last, presses[-1]) < 3
    assert [tag["class"] for tag in page.all("figure")] == ["opening", "", "", "opening", "", ""]

    (policy,) = (tag["content"] for tag in page.all("meta") if "http-equiv" in tag)
    own = [tag["text"] for tag in (*page.all("script"), *page.all("style")) if "type" not in tag]
    hashes = {f"'sha256-{base64.b64encode(hashlib.sha256(x.encode()).digest()).decode()}'" for x in own}
    allowed = {source for rule in policy.split(";") for source in rule.split()[1:]}
    assert policy.startswith("default-src 'none'")
    assert allowed == hashes | {"'none'", "'wasm-unsafe-eval'", "blob:", "data:"}
    licences = page.all("pre")[0]["text"]
    assert all(name in licences for name in ("Pyodide", "NumPy", "Inter", "STIX", "JetBrains"))


def test_the_options_are_honoured():
    options = "--theme dark --notation statistics --figure data --set data.pairs=false --text-size 1.5"
    page = exported("l.hatspace", *options.split(), "--notes", "--no-captions", "--step-numbers")
    scenes = [scene for step in page.lesson.steps for scene in step.scenes]
    assert page.all("html")[0]["data-theme"] == "dark" and page.stills()[0].mean() < 64
    assert (page.lesson.notation, page.lesson.step_numbers) == ("statistics", True)
    assert {(scene.shown, scene.panel("data").options["pairs"]) for scene in scenes} == {(("data",), False)}
    assert page.holds(SECRET) and not page.holds("Drag a point.") and page.payload["textSize"] == 1.5


def test_one_step_keeps_the_points_that_it_is_handed_and_holds_no_other_step():
    moved = edits.move_point(opening_scene(), 1, -2.5, 3.25)
    steps = Step(moved, "Earlier"), Step(opening_scene(), "Later", keep_points=True)
    save_lesson(Lesson(steps), Path("l.hatspace"))
    page = exported("l.hatspace", "--step", "2")
    assert page.lesson.steps[0].scene.data.points().y.tolist() == moved.data.points().y.tolist()
    assert page.all("title")[0]["text"] == "Later" and not page.holds("Earlier")


def test_notes_are_written_in_the_notation():
    save_lesson(Lesson((Step(opening_scene(), notes="Say [[slope]].\nThen $x^2$."),)), Path("l.hatspace"))
    page = exported("l.hatspace", "--notes")
    assert [tag["text"] for tag in page.all("p") if tag.get("class") == "notes"] == ["Say m.\nThen x²."]


def test_clicks_give_the_handout_every_press():
    page = exported("l.hatspace", "--step", "3", "--clicks")
    count = sum(slide.number == 3 for slide in slides_of(short_lesson(), clicks=True))
    assert count > 2
    assert [(tag["class"], int(tag["data-presses"])) for tag in page.all("figure")] == [
        ("", presses) for presses in range(count)
    ]


def test_a_table_gives_only_its_chosen_cells_and_a_pdf_only_its_pages():
    Path("patients.csv").write_text("a,b,income\n0,6,98765\n1,0,87654\n2,1,76543\n43210,NA,1\n")
    page = exported("patients.csv", "--x", "a", "--y", "b")
    assert page.lesson.steps[0].scene.data.points().y.tolist() == [6, 0, 1]
    assert [word for word in ("patients", "income", "98765", "43210") if word in page.payload["lesson"]] == []
    assert not page.holds("patients")
    Path("draft-exam.pdf").write_bytes(slides("One", "Two"))
    page = exported("draft-exam.pdf")
    assert len(page.lesson.steps) == 2 and not page.holds("draft-exam")


def test_a_moment_opens_on_its_frame_and_lacks_the_first_values_of_moved_points():
    scene = edits.move_point(opening_scene(), 1, -2.5, 3.25)
    slide = Slide(scene, animation="projection", progress=0.5)
    page = Document(export(ExportRequest((slide,), Path("a.html"), ExportOptions(size=SIZE)))[0])
    (section,) = page.all("section")
    assert (section["data-animation"], section["data-progress"]) == ("projection", "0.5")
    assert unlike(page.stills()[0], slide) < 3
    assert [column.values[1] for column in page.lesson.steps[0].scene.data.table.columns] == [-2.5, 3.25]


def test_words_stay_text_and_their_letters_are_in_the_fonts():
    words = '</script><img src=x onerror="a()"> & ${title} <!-- Őƒ'
    hatspace.export([0, 1, 2], [6, 0, 1], "a.html", title=words, caption=words, notes=words, size=SIZE)
    page = Document("a.html")
    assert len(page.all("img")) == 1 and page.lesson.steps[0].title == words
    shown = [page.all(name)[0]["text"] for name in ("title", "h1", "figcaption")]
    assert shown == [words] * 3 and words in [tag["text"] for tag in page.all("p")]
    medium = re.findall(r"font/woff;base64,([^)]*)", page.source)[0]
    assert set(map(ord, words)) <= TTFont(io.BytesIO(base64.b64decode(medium))).getBestCmap().keys()


def test_pages_in_a_folder_share_one_runtime(capsys):
    pages = [exported("l.hatspace", "--shared-runtime", "--step", k, name=f"site/{k}.html") for k in "12"]
    (runtime,) = Path("site").glob("*.js")
    assert len(list(Path("site").iterdir())) == 3 and runtime.name in capsys.readouterr().out
    for page in pages:
        assert page.all("script")[-1]["src"] == runtime.name
        assert len(page.source) < runtime.stat().st_size / 5


def test_a_cancelled_export_leaves_no_folder():
    def cancel(done):
        raise KeyboardInterrupt

    options = ExportOptions(size=SIZE, shared_runtime=True)
    with pytest.raises(KeyboardInterrupt):
        write_page(ExportRequest((Slide(opening_scene()),), Path("site/a.html"), options), cancel, print)
    assert not Path("site").exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("-o a.html --transparent", "transparent"),
        ("-o a.html --half-slide", "half a slide"),
        ("-o a.html --animation projection", "plays its steps' animations"),
        ("-o a.html --embed-video", "embed video"),
        ("-o a.pdf --shared-runtime", "only a .html page"),
        ("-o missing/a.html", "folder does not exist"),
        ("-o l.hatspace/a.html --shared-runtime", "cannot write"),
    ],
)
def test_what_does_not_apply_is_refused(arguments, cause, capsys):
    assert main(["export", "l.hatspace", *arguments.split()]) != 0
    assert cause in capsys.readouterr().err
    assert [path.name for path in Path().iterdir()] == ["l.hatspace"]
