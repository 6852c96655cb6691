"""All that the host of a web page needs besides its code: what only the desktop can work out."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from itertools import product
from typing import Any

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QPainterPath

from hatspace.drawing.geometry import Rect
from hatspace.drawing.marks import LABEL_SIZE
from hatspace.drawing.notation import GEOMETRY, NOTATIONS, Notation
from hatspace.drawing.picture import DrawContext
from hatspace.drawing.text.layout import TextFont, TextLayout
from hatspace.drawing.text.markup import with_formulas
from hatspace.errors import InputError
from hatspace.figures.attached import page_on_show, pages_in
from hatspace.figures.lesson_slides import slides_of
from hatspace.figures.registry import PAGE
from hatspace.figures.slide import Slide, animated, compose
from hatspace.lesson.format.file import dumps
from hatspace.lesson.lesson import Lesson
from hatspace.lesson.pages import Attachment, Page
from hatspace.lesson.scene import Scene
from hatspace.render.qt.formula import formula_ink, formula_path
from hatspace.render.qt.text import advance
from hatspace.web.fixed_results import RecordingScheduler, may_need_sklearn
from hatspace.web.lettering import UNITS, Face, Formula, face_name, width_in

OWN_FORMULAS = r"\hat{x}", r"\hat{\beta}", r"\mathbb{E}"
"""Those that a figure may write whatever the lesson. Their live numbers are ordinary text."""
_FONTS = (
    *(TextFont(UNITS, bold, italic) for bold, italic in ((False, False), (True, False), (False, True))),
    TextFont(UNITS, False, False, True),
)
_KERNED = [*map(chr, range(0x20, 0x7F)), *"−’"]
_BLOCKS = (0xA0, 0x180), (0x300, 0x310), (0x391, 0x3CA), (0x1D40, 0x1D6A), (0x2000, 0x20A0), (0x2190, 0x22C6)
"""Latin, accents, Greek, scripts, punctuation, arrows and signs: what figures write."""
_OTHER_LETTERS = "ȳẑℎℓ○⟂ⱼ"
_PAGE_PIXELS = 2560, 1440
_ANIMATION_FRAMES = 60


def payload_of(
    lesson: Lesson, notation: Notation = GEOMETRY, progress: Callable[[float], object] = lambda done: None
) -> dict[str, Any]:
    """The record whose JSON `web.host.start` takes. It holds the whole lesson, so trim that first.

    `notation` serves if the lesson has none. `progress` is told the fraction done, and cancels by raising.
    """
    notation = NOTATIONS.get(lesson.notation, notation)
    texts: dict[str, set[str]] = defaultdict(set)
    formulas, done = set(OWN_FORMULAS), 0.0

    def noting_advance(text: str, font: TextFont) -> float:
        texts[face_name(font)].add(text)
        return advance(text, font)

    def noting_ink(latex: str) -> Rect | None:
        formulas.add(latex)
        return formula_ink(latex)

    def checkpoint() -> None:
        progress(done)

    jobs, slides = RecordingScheduler(checkpoint), slides_of(lesson, clicks=True)
    page = DrawContext(1920, 1080, TextLayout(noting_advance, noting_ink).measure, jobs, notation=notation)
    for index, slide in enumerate(slides):
        progress(done := index / len(slides))
        for moment in _moments(slide):
            compose(animated(moment), page)
        for callout in slide.scene.callouts:  # One whose subject is hidden may yet come to be shown.
            for line in notation.words(callout.text).splitlines():
                page.measure(with_formulas(line), LABEL_SIZE)
    return {
        "lesson": dumps(replace(_with_images(lesson, checkpoint), notation=notation.name)),
        "faces": {face_name(font): _face(font, texts[face_name(font)]) for font in _FONTS},
        "formulas": {latex: each for latex in sorted(formulas) if (each := _formula(latex))},
        "results": jobs.results,
    }


def _moments(slide: Slide) -> Iterator[Slide]:
    """The slide and, if scikit-learn may be needed on the way, the frames of its animation."""
    yield slide
    if slide.animation and may_need_sklearn(slide.scene):
        yield replace(slide, progress=None)
        for frame in range(0 if slide.held else _ANIMATION_FRAMES):
            yield replace(slide, progress=frame / _ANIMATION_FRAMES)


def _width(text: str, font: TextFont) -> int:
    return round(advance(text, font))


def _letter_width(letter: str, font: TextFont) -> int:
    """After another letter, since an accent alone is given something to stand on."""
    return _width(f"\u2007{letter}", font) - _width("\u2007", font)


@cache
def _common_widths(font: TextFont) -> tuple[dict[str, int], dict[str, int]]:
    others = (chr(code) for block in _BLOCKS for code in range(*block))
    letters = {letter: _letter_width(letter, font) for letter in (*_KERNED, *_OTHER_LETTERS, *others)}
    pairs = () if font.code else product(_KERNED, repeat=2)
    kerning = {a + b: _width(a + b, font) - letters[a] - letters[b] for a, b in pairs}
    return letters, {pair: extra for pair, extra in kerning.items() if abs(extra) > 1}


def _face(font: TextFont, texts: set[str]) -> Face:
    letters, kerning = _common_widths(font)
    own = {letter: _letter_width(letter, font) for letter in sorted(set("".join(texts)) - letters.keys())}
    face = Face(letters=letters | own, kerning=kerning, words={})
    exact = {text: _width(text, font) for text in sorted(texts)}
    face["words"] = {
        text: width for text, width in exact.items() if abs(width - width_in(face, text)) > UNITS / 50
    }
    return face


def _formula(latex: str) -> Formula | None:
    path, ink = formula_path(latex), formula_ink(latex)
    if path is None or ink is None:
        return None
    kinds = QPainterPath.ElementType
    letters = {kinds.MoveToElement: "M", kinds.LineToElement: "L", kinds.CurveToElement: "C"}
    elements: Iterator[Any] = map(path.elementAt, range(path.elementCount()))
    steps = (f"{letters.get(each.type, ' ')}{each.x:.1f} {each.y:.1f}" for each in elements)
    return Formula(ink=list(ink), path="".join(steps))


def _with_images(lesson: Lesson, checkpoint: Callable[[], None]) -> Lesson:
    """The lesson with an image in place of the file of each page on show, and with no other pages."""
    images = {}
    for page in pages_in(lesson):
        checkpoint()
        images[page] = _as_image(page)

    def pictured(scene: Scene) -> Scene:
        if page := page_on_show(scene):
            return PAGE.set(scene, images[page])
        return replace(scene, panels=tuple(each for each in scene.panels if each.figure != PAGE.figure))

    return replace(lesson, steps=tuple(step.with_scenes(map(pictured, step.scenes)) for step in lesson.steps))


def _as_image(page: Page) -> Page:
    from hatspace.render.qt.page_images import Request, image_for

    scale = min(_PAGE_PIXELS[0] / page.width, _PAGE_PIXELS[1] / page.height)
    image = image_for(Request(page, max(1, round(scale * page.width)), max(1, round(scale * page.height))))
    if image.isNull():
        raise InputError("a page or picture in the lesson is damaged; add it again from its file")
    file = QBuffer()
    image.save(file, "WEBP", 90)  # type: ignore[call-overload]
    return replace(page, parts=(Attachment.of(bytes(file.data().data())),), pdf=None, number=0)
