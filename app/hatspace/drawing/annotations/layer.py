"""All the ink and callouts of a scene, as the layer that lies over a slide's pictures."""

from dataclasses import dataclass

from hatspace.drawing.annotations.callouts import DrawnCallout, drawn_callout
from hatspace.drawing.annotations.ink import DrawnStroke, drawn_stroke
from hatspace.drawing.annotations.pictures import Pictures
from hatspace.drawing.marks import Group
from hatspace.drawing.notation import Notation
from hatspace.drawing.text.spoken import spoken
from hatspace.lesson.scene import Scene


@dataclass(frozen=True, eq=False)
class Annotations:
    """The callouts and strokes that are seen. One that has not changed is the same object as before."""

    pictures: Pictures
    callouts: tuple[DrawnCallout, ...]
    strokes: tuple[DrawnStroke, ...]

    @property
    def drawn(self) -> tuple[DrawnCallout | DrawnStroke, ...]:
        """In the order of painting."""
        return *self.callouts, *self.strokes

    @property
    def marks(self) -> tuple[Group, ...]:
        """In the figures' layout units, from the corner of the page."""
        return tuple(each.mark for each in self.drawn)

    @property
    def description(self) -> str:
        """What the callouts say, for screen readers and alt text."""
        texts = (" ".join(label.text for label in each.words.labels) for each in self.callouts)
        return " ".join(f"A callout says “{spoken(text)}”." for text in texts if text)


def annotations_of(
    scene: Scene, pictures: Pictures, notation: Notation, earlier: Annotations | None
) -> Annotations:
    if earlier is None or earlier.pictures[""].rect != pictures[""].rect:
        earlier = Annotations({}, (), ())
    # An unchanged picture keeps the regions that have been worked out for it.
    pictures = {
        name: old if (old := earlier.pictures.get(name)) == new and old else new
        for name, new in pictures.items()
    }
    old_callouts = {each.callout: each for each in earlier.callouts}
    old_strokes = {id(each.stroke): each for each in earlier.strokes}
    callouts = (drawn_callout(each, pictures, notation, old_callouts.get(each)) for each in scene.callouts)
    strokes = (drawn_stroke(each, pictures, old_strokes.get(id(each))) for each in scene.ink)
    return Annotations(pictures, tuple(filter(None, callouts)), tuple(filter(None, strokes)))
