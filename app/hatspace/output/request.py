"""What to export, and how. These are plain values, so they can be sent to another thread or process."""

from dataclasses import dataclass
from pathlib import Path

from hatspace.drawing.notation import GEOMETRY, NOTATIONS
from hatspace.errors import InputError, require_choice, require_range
from hatspace.figures.slide import Slide
from hatspace.lesson.lesson import Lesson

IMAGES, VIDEOS = (".png", ".svg"), (".mp4", ".gif")
FORMATS = (*IMAGES, ".pdf", ".pptx", *VIDEOS, ".html")
THEMES = ("light", "dark")
MIN_SIDE, MAX_SIDE = 64, 7680
MAX_PIXELS = 7680 * 5760
"""8K at 4:3."""
MAX_VIDEO = 3840, 2160
"""4K. Anything larger needs a level of H.264 that Windows, and so PowerPoint, does not play."""
TEXT_SIZES = 0.5, 2.0


@dataclass(frozen=True)
class ExportOptions:
    """How an export looks, and what it includes."""

    size: tuple[int, int] = (1920, 1080)
    """Of a web page, the size of its stills."""
    theme: str = "light"
    notation: str = GEOMETRY.name
    transparent: bool = False
    captions: bool = True
    """Whether titles and captions are shown. A deck has its titles either way."""
    half_slide: bool = False
    """Half as wide, in larger type, and cropped to what is drawn."""
    text_size: float = 1.0
    figures: tuple[str, ...] = ()
    """In place of those that each scene shows."""
    animation: str = ""
    """In place of each slide's own."""
    embed_video: bool = False
    step_numbers: bool = False
    """Whether each slide shows the number of its step."""
    notes: bool = False
    """Whether the private notes become a deck's speaker notes, or can be read on a web page."""
    shared_runtime: bool = False
    """Whether a web page leaves its runtime in a file beside it, which others in that folder use too."""

    def has_video(self, suffix: str) -> bool:
        """Whether a file of this format would be a video, or hold one."""
        return suffix in VIDEOS or (suffix == ".pptx" and (self.embed_video or bool(self.animation)))

    def check(self, suffix: str) -> None:
        """Refuses what a file of this format cannot hold."""
        width, height = self.size
        if max(self.size) > MAX_SIDE or width * height > MAX_PIXELS:
            raise InputError(f"{width}x{height} is larger than 8K (7680x4320, or 7680x5760 at 4:3)")
        if self.has_video(suffix) and self.size != within_video_limit(self.size):
            raise InputError(f"{width}x{height} is too large for video, which stops at 4K (3840x2160)")
        if min(self.size) < MIN_SIDE:
            raise InputError(f"{width}x{height} is too small; each side needs {MIN_SIDE} pixels or more")
        require_choice("theme", self.theme, THEMES)
        require_choice("notation", self.notation, tuple(NOTATIONS))
        require_range("the text size", self.text_size, *TEXT_SIZES)
        if suffix == ".html":
            self._check_web_page()
        elif self.shared_runtime:
            raise InputError("only a .html page has a runtime to share")
        if self.transparent and suffix in VIDEOS:
            raise InputError("a video cannot have a transparent background")
        if self.half_slide and suffix == ".pptx":
            raise InputError("a deck holds whole slides; for half a slide choose .png, .svg or .pdf")
        if self.embed_video and suffix != ".pptx":
            raise InputError("only a .pptx deck can embed video")
        if self.notes and suffix not in (".pptx", ".html"):
            raise InputError("only a .pptx deck or a .html page can hold the notes")
        if self.animation and suffix not in (*VIDEOS, ".pptx"):
            raise InputError(f"a {suffix} file cannot play an animation; choose .mp4, .gif or .pptx")

    def _check_web_page(self) -> None:
        if self.half_slide:
            raise InputError("a .html page fills its frame; for half a slide choose .png, .svg or .pdf")
        if self.transparent:
            raise InputError("a .html page cannot have a transparent background; choose its theme instead")
        if self.animation:
            raise InputError(
                "a .html page plays its steps' animations; for one alone choose .mp4, .gif or .pptx"
            )


@dataclass(frozen=True)
class ExportRequest:
    """One export: its slides, its file and its options."""

    slides: tuple[Slide, ...]
    path: Path
    options: ExportOptions = ExportOptions()
    numbered: bool = False
    """Whether images are numbered even if there is only one."""
    title: str = ""
    """The title of the whole export, for the file's properties."""
    sources: tuple[Path, ...] = ()
    """The files that were read, which must not be replaced."""
    lesson: Lesson | None = None
    """The steps that the slides show, whose clicks a web page makes. Without it, each slide is a step."""

    def __post_init__(self) -> None:
        self.options.check(format_of(self.path))
        if not self.slides:
            raise InputError("there are no steps to export")

    @property
    def paths(self) -> list[Path]:
        """The files that will be written."""
        count = len(self.slides)
        if format_of(self.path) not in IMAGES or (count == 1 and not self.numbered):
            return [self.path]
        digits = max(2, len(str(count)))
        return [self.path.with_stem(f"{self.path.stem}-{number:0{digits}}") for number in range(1, count + 1)]


def within_video_limit(size: tuple[int, int]) -> tuple[int, int]:
    """The size itself or, if a video cannot be so large, the largest of its shape that it can have."""
    scale = min(1, *(most / side for most, side in zip(MAX_VIDEO, sorted(size, reverse=True), strict=True)))
    return round(size[0] * scale), round(size[1] * scale)


def format_of(path: Path) -> str:
    if path.suffix.lower() not in FORMATS:
        raise InputError(f"cannot tell a format from {path.name!r}; end the name in {', '.join(FORMATS)}")
    return path.suffix.lower()
