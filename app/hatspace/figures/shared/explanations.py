"""The words beside each symbol of the opening scene, for someone who meets it for the first time."""

from hatspace.figures.registry import shared_option
from hatspace.figures.settings import Toggle
from hatspace.figures.shared.results import is_plain_line, is_weighted
from hatspace.lesson.scene import Scene, opening_scene

EXPLAIN = Toggle(
    "Explain the symbols",
    "Says in the picture what [[cost]], y, [[projection]] and e are",
    shared_option("explain", False),
    # The numbers of a guess or a penalty need the room.
    applies=lambda scene: is_plain_line(scene) and not is_weighted(scene) and not scene.model.guess_shown,
)


def explained(scene: Scene, symbol: str, meaning: str) -> str:
    """A label with its meaning after it, if the symbols are being explained."""
    return f"{symbol} ({meaning})" if EXPLAIN.amount(scene) >= 0.5 else symbol


def explained_opening_scene() -> Scene:
    return EXPLAIN.set(opening_scene(), True)


def unexplained(scene: Scene) -> Scene:
    return EXPLAIN.set(scene, False) if EXPLAIN.get(scene) else scene
