"""A picture depends on its scene and context alone, and not on what was drawn before."""

import ast
import random
from dataclasses import fields, is_dataclass
from pathlib import Path

import numpy as np
import pytest

from hatspace import drawing, figures
from hatspace.drawing.picture import Move, Target
from hatspace.figures.registry import FIGURES
from hatspace.figures.scenes import refit_views, showing
from hatspace.lesson.scene import opening_scene
from hatspace.tasks.schedulers import InlineScheduler
from support.pictures import draw
from support.random_settings import change_a_setting

MODULES = [path for package in (drawing, figures) for path in Path(package.__file__).parent.rglob("*.py")]


def plain(value):
    if is_dataclass(value):
        return [plain(getattr(value, field.name)) for field in fields(value)]
    if isinstance(value, np.ndarray):
        return value.shape, value.tobytes()
    return [plain(item) for item in value] if isinstance(value, tuple | list) else value


def drags(scene, figure):
    """The scene and the target in each frame of a short drag of each handle."""
    for handle in draw(scene, figure).handles:
        if handle.move and len(handle.at):
            is_row = handle.rows is not None
            target = Target(handle.name, int(handle.rows[0]) if is_row else 0, is_row)
            x, y = handle.at[0].tolist()
            for far in (10, 40):
                yield handle.move(scene, Move(target.item, (x + far, y - far), (far, -far))), target
            yield handle.move(scene, Move(target.item, (x + 40, y - 40), (40, -40))), None


@pytest.mark.parametrize("figure", FIGURES)
def test_a_picture_does_not_depend_on_what_was_drawn_before(figure):
    scene, chance = showing(opening_scene().with_experiment(trials=20), [figure]), random.Random(figure)
    frames = [(scene, None), *drags(scene, figure)]
    for _ in range(3):
        frames.append((scene := refit_views(change_a_setting(scene, chance)), None))
    alone = [plain(draw(each, figure, dragged=target).marks) for each, target in frames]
    jobs = InlineScheduler()
    for order in (range(len(frames)), reversed(range(len(frames)))):
        for index in order:
            each, target = frames[index]
            assert plain(draw(each, figure, dragged=target, jobs=jobs).marks) == alone[index], index


def test_no_module_keeps_a_container_to_fill_or_assigns_a_global():
    def is_empty(value):
        if isinstance(value, ast.Call):
            return not value.args and ast.unparse(value.func).lower().endswith(("dict", "dictionary", "set"))
        return value is not None and ast.unparse(value) in ("[]", "{}")

    found = []
    for path in MODULES:
        tree = ast.parse(path.read_text("utf-8"))
        kept = [n for n in tree.body if isinstance(n, ast.Assign | ast.AnnAssign) and is_empty(n.value)]
        kept += [node for node in ast.walk(tree) if isinstance(node, ast.Global)]
        found += [f"{path.name}:{node.lineno}" for node in kept]
    assert not found
