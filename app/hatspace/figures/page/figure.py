"""A page or a picture, as large as its panel allows."""

from hatspace.drawing.geometry import Rect
from hatspace.drawing.marks import NOTE_SIZE, Label, PageImage
from hatspace.drawing.picture import DrawContext, Picture
from hatspace.drawing.regions import Region
from hatspace.drawing.sketch import MARGIN
from hatspace.drawing.text.markup import plain
from hatspace.figures.base import Figure, never
from hatspace.figures.registry import PAGE
from hatspace.lesson.pages import Page
from hatspace.lesson.scene import Scene

_NONE = "Drop a PDF or a picture on the window"


def draw(scene: Scene, context: DrawContext) -> Picture:
    page: Page = PAGE.get(scene)
    if not page:
        middle = context.width / 2, context.height / 2
        return Picture((Label(middle, _NONE, "muted", NOTE_SIZE, align=0.5),), description=f"{_NONE}.")
    is_alone = len(scene.shown) == 1
    rect = _fitted(page, context.rect if is_alone else context.rect.inset(MARGIN))
    description = " ".join(plain(page.text).split()) or ("A page with no text." if page.pdf else "A picture.")
    mark = PageImage(page, rect, outlined=not is_alone and page.paper == "white")
    region = Region("page", rect, ink="shine" if page.is_dark else "shade")
    return Picture((mark,), description=description, regions=(region,))


def _fitted(page: Page, room: Rect) -> Rect:
    """The largest rectangle of the page's shape, in the middle of the room."""
    scale = min(room.width / page.width, room.height / page.height)
    across, down = (room.width - scale * page.width) / 2, (room.height - scale * page.height) / 2
    return Rect(room.left + across, room.top + down, room.right - across, room.bottom - down)


FIGURE = Figure(
    draw, state=(PAGE,), uses_points=never, heading=lambda scene, notation: plain(PAGE.get(scene).heading)
)
