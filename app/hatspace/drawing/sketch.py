"""`Sketch`, which collects a figure's marks, labels and handles into a `Picture`."""

from collections.abc import Callable

from hatspace.drawing.geometry import Point, Rect
from hatspace.drawing.labels.curves import MARKER_SIZE, place_on_curves
from hatspace.drawing.labels.obstacles import FAINT, Obstacles, shared_area
from hatspace.drawing.labels.placer import LabelPlacer
from hatspace.drawing.labels.spots import around
from hatspace.drawing.marks import Group, Label, Mark, Segments
from hatspace.drawing.picture import DrawContext, Handle, Navigator, Picture
from hatspace.drawing.regions import Anchor, Region
from hatspace.drawing.text.markup import wrap
from hatspace.drawing.text.spoken import spoken
from hatspace.lesson.scene import Scene
from hatspace.maths.arrays import Floats

MARGIN = 24


class Sketch(LabelPlacer):
    """A picture in the making. Placed labels stay in `area`; marks from `add` are cut off at `clip`."""

    def __init__(self, context: DrawContext, area: Rect | None = None, clip: Rect | None = None) -> None:
        super().__init__(context.measure, area or context.rect.inset(MARGIN / 2))
        self.context = context
        self.handles: list[Handle] = []
        self.regions: list[Region] = []
        self.anchors: list[Anchor] = []
        self._clip = clip
        self._if_clear: dict[bool, list[tuple[Label, Rect]]] = {False: [], True: []}
        self._under: list[Mark] = []
        self._marks: list[tuple[float, Mark]] = []

    def confine(self, rect: Rect) -> None:
        """Makes a plot's rectangle both the area for labels and the clip for marks."""
        self.area = self._clip = rect

    def under(self, *marks: Mark) -> None:
        """Adds unclipped marks below all others, such as a backdrop."""
        self._under += marks

    def still_under(self, backdrop: Group) -> None:
        """Adds a backdrop below all marks so far, where a renderer can keep its pixels most cheaply."""
        self._under.insert(0, backdrop)

    def footnote(self, text: str, area: Rect, size: float) -> float:
        """Writes an aside along the foot of an area, and returns the height that it takes."""
        lines, pitch = wrap(text, area.width, size, self.measure), 1.3 * size
        for index, line in enumerate(reversed(lines)):
            self.write(
                Label((area.left, area.bottom - (index + 0.5) * pitch), line, "muted", size), area.width
            )
        return len(lines) * pitch

    def add(self, *marks: Mark, depth: float = 0) -> None:
        """Adds clipped marks. Greater depths are drawn later, on top."""
        self._marks += [(depth, mark) for mark in marks]

    def over(self, *marks: Mark) -> None:
        """Adds unclipped marks above the clipped ones."""
        self._over += marks

    def include(self, part: Picture) -> str:
        """Adds the picture of another sketch of this panel, such as one plot. Returns its description."""
        self.over(*part.marks)
        self.handles += part.handles
        self.regions += part.regions
        self.anchors += part.anchors
        return part.description

    def keep_clear(self, rect: Rect) -> None:
        """Keeps labels and notes off a rectangle, as if it held words."""
        self._boxes.append(rect)

    def write_if_clear(self, label: Label, within: Rect, last: bool = False) -> None:
        """Asks for a label at a fixed place, left out if it leaves a rectangle or meets other words.

        It comes after the notes and before the placed labels; or, with `last`, after all.
        """
        self._if_clear[last].append((label, within))

    def _write_notes(self, obstacles: Obstacles) -> None:
        super()._write_notes(obstacles)
        self._write_clear(self._if_clear[False])

    def _write_clear(self, labels: list[tuple[Label, Rect]]) -> None:
        for label, within in labels:
            box = self._box(label)
            if within.contains(box[:2]) and within.contains(box[2:]) and not shared_area(self._boxes, *box):
                self.write(label)

    def label_curves(self, curves: list[tuple[Label, Floats]], markers: Floats, room: Rect) -> None:
        """Names curves that run close together, with leader lines where needed: see `place_on_curves`.

        A name that finds no place there is left to the placer, which looks further afield.
        """
        placed = place_on_curves(curves, markers, self._boxes, self.area, room, self.measure)
        for label, leader in placed:
            self.write(label)
            if leader is not None:
                self.add(Segments(leader[None], label.role, 2, label.opacity), depth=1)
                self._leaders.append((leader[0, 0], leader[0, 1], leader[1, 0], leader[1, 1]))
        written = {(label.text, label.role) for label, _ in placed}
        for label, places in curves:
            if len(places) and (label.text, label.role) not in written:
                self.label(
                    label.text,
                    around(places[len(places) // 2]),
                    label.role,
                    gap=24,
                    size=label.size,
                    backed=True,
                    opacity=label.opacity,
                    optional=True,
                    leader=True,
                )
            self.avoid_points(places, FAINT)
        self.avoid_discs(markers, MARKER_SIZE)

    def picture(
        self,
        description: str = "",
        navigator: Navigator | None = None,
        add: Callable[[Scene, Point], Scene] | None = None,
    ) -> Picture:
        """Places the labels and returns the picture, whose description ends with the notes."""
        self._place_all()
        if not (self._wanted or self._in_hand or self._notes):
            self._write_clear(self._if_clear[False])
        self._write_clear(self._if_clear[True])
        body = Group(tuple(mark for _, mark in sorted(self._marks, key=lambda item: item[0])), self._clip)
        notes = [*(text for text, _ in self._notes), self._if_names_missing * self._lacks_names]
        sentence = spoken(" ".join([description, *notes]).strip())
        return Picture(
            (*self._under, body, *self._leader_marks, *self._over),
            tuple(self.handles),
            navigator,
            add,
            sentence,
            regions=tuple(self.regions),
            anchors=tuple(self.anchors),
        )
