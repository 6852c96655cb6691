"""Seeded random scenes of one figure, with a panel and a pointer to draw them for."""

import random
from dataclasses import replace

import numpy as np

from hatspace.drawing.picture import DrawContext, Move, Target
from hatspace.figures.registry import figure_named
from hatspace.figures.scenes import advanced, animations_of, refit_views, showing, with_initial_views
from hatspace.figures.shared.linked_layers import with_original_axes
from hatspace.lesson.data import Data
from hatspace.lesson.levels import coded
from hatspace.lesson.rescaling import with_logs
from hatspace.lesson.scene import Camera, Line, Scene
from hatspace.lesson.table import Column, Table
from hatspace.maths.terms import LINES
from support.metrics import measure
from support.random_settings import change_a_setting, has_become_slow, hold_some_answers

_SIZES = (740, 600), (740, 1080), (960, 830), (960, 1080), (1067, 600), (1920, 1080)
_LONG_NAMES = (
    "Median household income after housing costs (thousands of pounds)",
    "Years of full-time education",
    "Distance to the nearest employment centre",
    "waiting_time_between_eruptions_min",
    "Weight (kg)",
)
_PLACES = "Oslo", "Peru", "Bosnia and Herzegovina", "New South Wales", "Chad", "Saint Kitts and Nevis"


def random_data(seed, predictors):
    """2 to 200 points: perhaps in clusters, rounded, with outliers, far from 0, or with long names."""
    rng = np.random.default_rng(seed)
    n = round(2 * 100 ** rng.random())
    x = rng.normal(size=(predictors, n)) if rng.random() < 0.6 else rng.uniform(-2, 2, (predictors, n))
    if rng.random() < 0.3:
        x = 0.2 * x + rng.normal(size=(predictors, 3))[:, rng.integers(3, size=n)]
    y = rng.normal(size=predictors) @ x + rng.choice([0.02, 0.3, 1, 3]) * rng.normal(size=n)
    values = np.vstack([x, y])
    if rng.random() < 0.3:
        values[:, :2] += 6 * rng.normal(size=(predictors + 1, 2))
    if rng.random() < 0.25:
        values = np.round(2 * values)
    if rng.random() < 0.4:
        values += rng.choice([0, 5, -300, 2e4, 1e7], (predictors + 1, 1))
        values *= rng.choice([1e-5, 1, 1, 40, 1e6], (predictors + 1, 1))
    names = rng.permutation(_LONG_NAMES).tolist() if rng.random() < 0.4 else [*"xuvw"[:predictors], "y"]
    columns = [Column(name, each) for name, each in zip(names, values, strict=False)]
    columns.append(Column("place", np.full(n, np.nan), rng.choice(_PLACES, n).tolist()))
    named = predictors + 1 if rng.random() < 0.2 else None
    return Data(Table(tuple(columns)), tuple(range(predictors)), predictors, named)


def with_a_model(data, seed):
    """The data with some of: groups, text predictors, weights, logs and dates. Some are degenerate."""
    rng, n = np.random.default_rng([seed, 1]), data.table.rows
    columns, x, changes = list(data.table.columns), list(data.x_columns), {}

    def levels(name):
        codes = rng.integers(rng.choice([1, 2, 2, 3, 3, 5, 8, 14]), size=n)
        codes[0] = 20 if rng.random() < 0.2 else codes[0]
        texts = [f"{_PLACES[code % 6]}{' II' * (code // 6)}" for code in codes]
        columns.append(
            coded(Column(name, np.empty(0), texts))[0]
            if rng.random() < 0.8 or name == "kind"
            else Column(name, 2.0 * codes)
        )
        return len(columns) - 1

    grouped, weighted, text, logged, dated = rng.random(5) < (0.6, 0.45, 0.25, 0.25, 0.08)
    if dated:
        columns[0] = Column("when", 2024 + rng.uniform(0, rng.choice([0.01, 30]), n), time=True)
    if grouped:
        changes["group_column"] = levels("country")
    if text:
        x[rng.integers(len(x))] = levels("kind")
    if weighted or not (grouped or text):
        weights = rng.lognormal(rng.choice([0, 0, 8, -8]), rng.choice([0.3, 2]), n)
        weights[-1] *= rng.choice([1, 1, 1, 0, -1])
        columns.append(Column("precision", weights))
        changes["weight_column"] = len(columns) - 1
    logs = [k for k in (x[0], data.y_column) if logged and rng.random() < 0.7 and columns[k].numeric]
    for k in logs:
        columns[k] = Column(columns[k].name, np.abs(columns[k].values) + 0.1)
    return with_logs(replace(data, table=Table(tuple(columns)), x_columns=tuple(x), **changes), logs)


def random_scene(figure, seed, models=False, layer=None):
    """A scene with random data, layers, selection and guess; with `models`, also groups and the like.

    `layer` turns something on before the settings are changed at random.
    """
    chance = random.Random(f"{figure} {seed}")
    data = random_data(seed, chance.choice([1, 1, 1, 1, 1, 1, 2, 2, 4]))
    rows = range(data.table.rows)
    if len(rows) > 3 and chance.random() < 0.15:
        data = replace(data, excluded=frozenset(chance.sample(rows, 1)))
    scene = Scene(data, selection=tuple(chance.sample(rows, chance.choice([0, 1, 1, 2]))))
    if models:
        scene = replace(scene, data=with_a_model(data, seed)).with_model(lines=chance.choice(LINES))
        scene = with_original_axes(scene)
    scene = showing(scene.with_experiment(trials=12, seed=seed % 5), [figure])
    if len(data.x_columns) == 1 and scene.data.x_columns == (0,) and chance.random() < 0.3:
        x, y = (scene.data.values(column) for column in (0, scene.data.y_column))
        slope = chance.gauss(0, 1) * y.std() / (x.std() or 1)
        guess = Line(float(slope), float(chance.choice(y) - slope * x.mean()))
        scene = scene.with_model(guess=guess, guess_shown=1.0)
    scene = refit_views(layer(scene)) if layer else scene
    for _ in range(chance.choice([0, 2, 5, 9, 14])):
        scene = refit_views(change_a_setting(scene, chance))
    for _ in range(chance.randrange(6)):
        scene = advanced(scene, 1) or scene
    return refit_views(hold_some_answers(scene, chance) if chance.random() < 0.3 else scene)


def random_moment(figure, seed, models=False, layer=None):
    """A random scene and its context, perhaps animated, turned, panned, zoomed, hovered or dragged."""
    scene, chance = random_scene(figure, seed, models, layer), random.Random(f"{seed} {figure}")
    size = chance.choice([*_SIZES, *[(chance.randint(740, 2000), chance.randint(600, 1200))] * 3])
    context = DrawContext(*size, measure)
    if (animations := list(animations_of(scene).values())) and chance.random() < 0.2:
        animation, progress = chance.choice(animations), chance.random()
        moved = animation.at(refit_views(animation.prepare(scene)), progress)
        if not has_become_slow(scene, moved):
            scene, context = moved, replace(context, animation=animation.name, progress=progress)
    if isinstance(view := scene.panel(figure).view, Camera) and chance.random() < 0.8:
        turned = replace(view, azimuth=chance.uniform(-180, 180), elevation=chance.uniform(-89, 89))
        scene = scene.with_view(figure, turned)
    action = chance.choice(["rest", "rest", "navigate", "navigate", "hover", "drag"])
    if action == "rest":
        return scene, context
    picture = figure_named(figure).draw(scene, context)
    by = chance.uniform(-300, 300), chance.uniform(-300, 300)
    if action == "navigate" and picture.navigator:
        at = chance.uniform(0.2, 0.9) * size[0], chance.uniform(0.3, 0.8) * size[1]
        if chance.random() < 0.5:
            return picture.navigator.drag(scene, by), context
        return picture.navigator.zoom(scene, at, 2 ** chance.uniform(-2, 2)), context
    handles = [each for each in picture.handles if len(each.at)]
    if not handles:
        return scene, context
    handle = chance.choice(handles)
    index, is_row = chance.randrange(len(handle.at)), handle.rows is not None
    target = Target(handle.name, int(handle.rows[index]) if is_row else index, is_row)
    if action == "drag" and handle.move:
        start, room = handle.at[index], handle.keep_in or context.rect
        to = np.clip(start + by, room[:2], room[2:])
        moved = handle.move(scene, Move(target.item, tuple(to.tolist()), tuple((to - start).tolist())))
        if not has_become_slow(scene, moved):
            return with_initial_views(moved), replace(context, dragged=target)
    return scene, replace(context, hover=target)
