"""What this figure shares with the data figure: how an entry of H is coloured and written, and when."""

from hatspace.drawing.marks import Role
from hatspace.drawing.text.numbers import MINUS
from hatspace.figures.settings import Option, Toggle

NAME = "hat-matrix"

POSITIVE: Role = "fit"
NEGATIVE: Role = "accent"

CONTRIBUTIONS = Toggle(
    "Weights on the data",
    "Shows, in the data figure, how much of each y goes into the selected point's fitted value",
    Option(NAME, "contributions", True),
    key="H",
    applies=lambda scene: NAME in scene.shown and "data" in scene.shown,
)


def entry(value: float, decimals: int = 2) -> str:
    """Entries lie between −1 and 1, so fixed decimals line up and hold still."""
    return f"{round(value + 1e-12, decimals) + 0.0:.{decimals}f}".replace("-", MINUS)
