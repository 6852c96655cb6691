"""The context that the parts of the test figure draw on, and the names of the model's terms."""

import re
from functools import cache

from hatspace.drawing.picture import DrawContext
from hatspace.drawing.text.markup import END, SUP, elide, held_back, rich
from hatspace.figures.settings import Answer
from hatspace.figures.shared.context import FigureContext
from hatspace.figures.shared.hypothesis import LEVEL, hypothesis_test, revealed
from hatspace.figures.shared.results import is_line
from hatspace.lesson.scene import Scene

NAME = "test"
_LEVEL = re.compile(r"(.*)(\[.*\])", re.DOTALL)
_POWER = re.compile(r"\^(\d+)")
_X = re.compile(r"^x(?![^^:])")


class HypothesisContext(FigureContext):
    """The test figure's context: the test and its level."""

    def __init__(self, scene: Scene, context: DrawContext) -> None:
        super().__init__(scene, context)
        self.test, self.alpha = hypothesis_test(scene), LEVEL.get(scene)
        self.letter = rich("*t*" if self.test.is_of_one_coefficient else "*F*")
        self._revealed = cache(lambda answer: revealed(answer, scene))

    def held(self, answer: Answer, text: str) -> str:
        return held_back(text, self._revealed(answer))

    def term_name(self, name: str, room: float, size: float) -> str:
        """The name of a term or a block as markup. A level is cut short last, since it tells rows apart."""
        if name == self.fit.terms[-1] == "x" and is_line(self.scene):
            return "slope"
        if self.fit.layout.has_levels and (parts := _LEVEL.fullmatch(name)):
            level = elide(parts[2], 0.7 * room, size, self.measure)
            text = elide(parts[1], room - self.measure(level, size).width, size, self.measure) + level
        elif self.fit.layout.degree > 1 and (power := re.search(r"\^\d+$", name)):
            text = elide(name[: power.start()], room - size, size, self.measure) + power[0]
        else:
            text = elide(name, room, size, self.measure)
        text = _X.sub(rich("*x*"), text)
        return _POWER.sub(f"{SUP}\\1{END}", text) if self.fit.layout.degree > 1 else text
