"""`FigureContext`, which the parts of a figure pass to each other while it is drawn."""

from functools import cached_property

from hatspace.drawing.picture import DrawContext
from hatspace.drawing.plot.heading import Heading
from hatspace.drawing.sketch import Sketch
from hatspace.figures.shared.guessing import FIT
from hatspace.figures.shared.results import fit_of, moments_of, rows_of, selected
from hatspace.lesson.data import Rows
from hatspace.lesson.scene import Scene
from hatspace.maths.fit import Fit
from hatspace.maths.moments import Moments


class FigureContext(DrawContext):
    """A `DrawContext` with the scene, its fit, and the sketch being drawn. Figures subclass it."""

    def __init__(self, scene: Scene, context: DrawContext, sliding_rows: float = 0.0) -> None:
        vars(self).update({name: getattr(context, name) for name in DrawContext.__dataclass_fields__})
        self.scene, self.sketch = scene, Sketch(context)
        self.heading = Heading(self.sketch, 2, sliding_rows)

    @cached_property
    def rows(self) -> Rows:
        return rows_of(self.scene.data)

    @cached_property
    def fit(self) -> Fit:
        return fit_of(self.scene)

    @cached_property
    def sums(self) -> Moments:
        return moments_of(self.scene.data)

    @cached_property
    def selected(self) -> list[int]:
        """The indices in `rows` of the selected points, the latest last."""
        return selected(self.scene)

    @cached_property
    def fit_shown(self) -> float:
        """The opacity of the fit, and of all that would give it away while the class is guessing."""
        return FIT.amount(self.scene)
