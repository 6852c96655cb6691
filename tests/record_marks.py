"""Records what the figures draw and what their handles do, to show that a change to the code alters neither.

record_marks.py write FILE               at a commit that is known to be right
record_marks.py compare FILE [FIGURE]    afterwards; prints each picture that differs
"""

import hashlib
import itertools
import json
import random
import sys
from dataclasses import fields, is_dataclass
from importlib import resources

import numpy as np

from hatspace.drawing.picture import DrawContext, Move, Target
from hatspace.figures.registry import FIGURES, figure_named
from hatspace.figures.scenes import advanced, animations_of, refit_views, showing, with_initial_views
from hatspace.figures.settings import Choice, Toggle
from hatspace.figures.slide import Slide
from hatspace.lesson.data import from_points
from hatspace.lesson.scene import Scene, opening_scene
from hatspace.render.qt.application import ensure_application
from hatspace.render.qt.page import PageStyle, page_image
from hatspace.render.qt.text import measure
from hatspace.storage.lesson_files import built_in_lessons, open_lesson
from support.random_settings import change_a_setting, has_become_slow
from support.reference import DEGENERATE

HALF, QUARTER = (960, 1080), (1067, 600)


def plain(value):
    """A mark as nested lists, with numbers rounded to a thousandth of a layout unit."""
    if is_dataclass(value):
        return [plain(getattr(value, field.name)) for field in fields(value)]
    if isinstance(value, np.ndarray):
        return digest((np.round(value.astype(float), 3) + 0.0).astype(np.float32).tobytes())
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    return round(float(value), 3) + 0.0 if isinstance(value, int | float | np.number) else value


def digest(content):
    return hashlib.sha1(content).hexdigest()[:10]


def draw(scene, figure, size=HALF, **moment):
    return figure_named(figure).draw(scene, DrawContext(*size, measure, **moment))


def record(picture):
    handles = [[each.name, plain(each.at), plain(each.rows), bool(each.move)] for each in picture.handles]
    return [*plain(picture.marks), *handles, picture.description]


def states(scene, figure):
    """Pictures of a scene at rest, in each animation, and with each handle hovered and dragged."""
    picture = draw(scene, figure)
    yield "still", picture
    yield "quarter", draw(scene, figure, QUARTER)
    for name, animation in animations_of(scene).items():
        for progress in (0.3, 0.7):
            moved = animation.at(refit_views(animation.prepare(scene)), progress)
            yield f"{name} {progress}", draw(moved, figure, animation=name, progress=progress)
    for handle in picture.handles:
        if len(handle.at):
            is_row = handle.rows is not None
            target = Target(handle.name, int(handle.rows[0]) if is_row else 0, is_row)
            yield f"hover {handle.name}", draw(scene, figure, hover=target)
            if handle.move:
                x, y = handle.at[0].tolist()
                moved = handle.move(scene, Move(target.item, (x + 30, y - 20), (30, -20)))
                if not has_become_slow(scene, moved):
                    yield f"drag {handle.name}", draw(with_initial_views(moved), figure, dragged=target)


def steps():
    examples = sorted((resources.files("hatspace.resources") / "examples").iterdir(), key=str)
    for file in (*built_in_lessons().values(), *examples):
        lesson = open_lesson(file)
        for number, (step, scene) in enumerate(zip(lesson.steps, lesson.scenes(), strict=True), 1):
            yield f"{file.name} {number}", step, refit_views(scene)


def variants(figure):
    """Scenes of one figure: each switch changed, awkward points, and seeded runs of changes."""
    start = showing(opening_scene().with_experiment(trials=20), [figure])
    yield "opening", start
    for setting in figure_named(figure).settings:
        if isinstance(setting, Toggle | Choice) and setting.applies(start):
            for value in setting.choices if isinstance(setting, Choice) else [not setting.get(start)]:
                if not has_become_slow(start, changed := setting.set(start, value)):
                    yield f"{setting.title}={value}", refit_views(changed)
    if figure_named(figure).uses_points(start):
        for name, points in DEGENERATE.items():
            yield name, showing(Scene(from_points(*points)), [figure])
    for seed in range(3):
        chance, scene = random.Random(seed), start
        for change in range(6):
            scene = refit_views(change_a_setting(scene, chance))
            yield f"seed {seed} change {change}", scene


def recordings(figures):
    for name, step, scene in steps():
        if set(scene.shown) & set(figures):
            image = page_image(Slide(scene, step.title, step.caption), PageStyle(960, 540))
            yield f"{name}: pixels", [digest(bytes(image.constBits()))]
        for figure in (each for each in scene.shown if each in figures):
            for state, picture in states(scene, figure):
                yield f"{name}: {figure}: {state}", record(picture)
            line = scene
            for number in itertools.count(1):
                if not (line := advanced(line, 1)):
                    break
                yield f"{name}: {figure}: line {number}", record(draw(line, figure))
    for figure in figures:
        for name, scene in variants(figure):
            for state, picture in itertools.islice(states(scene, figure), None if name == "opening" else 2):
                yield f"{figure}: {name}: {state}", record(picture)


def main(action, path, *figures):
    ensure_application()
    found = dict(recordings(figures or list(FIGURES)))
    with open(path, "w" if action == "write" else "r", encoding="utf-8") as file:  # noqa: PTH123
        if action == "write":
            json.dump(found, file)
            return 0
        known = json.load(file)
    different = 0
    for name in found if figures else known | found:
        old, new = known.get(name, []), json.loads(json.dumps(found.get(name, [])))
        if old != new:
            different += 1
            was, now = next(pair for pair in itertools.zip_longest(old, new) if pair[0] != pair[1])
            print(f"{name}\n  was {was!s:.300}\n  now {now!s:.300}")
    print(f"{different} of {len(found)} recordings differ")
    return int(different > 0)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
