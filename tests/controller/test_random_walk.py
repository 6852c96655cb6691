"""Seeded random commands and pointer events, in any order and with no wait for glides or jobs."""

import os
import random
from itertools import cycle
from typing import get_args

import pytest

from hatspace.controller.data.columns import EQUAL_WEIGHTS, offer
from hatspace.controller.display.events import PointerKind, TouchPhase
from hatspace.figures.shared.results import fit_of
from hatspace.lesson.extras import Extras
from hatspace.lesson.format.file import dumps, loads
from hatspace.lesson.lesson import Lesson, Step
from hatspace.lesson.scene import Scene
from hatspace.storage.trimming import trimmed
from support.invariants import assert_same_state, check_frame, undoable_state
from support.lecture_walk import somewhere
from support.random_scenes import random_data, with_a_model

EVENTS = [
    *([each] for each in (*get_args(PointerKind), *get_args(TouchPhase), "wheel")),
    *[["press", "drag"], ["press", "drag", "release"], ["begin", "move"]] * 3,
]
"""What comes between two commands: each event alone, and drags that are ended or left open."""
ENABLING = [
    *("edit.undo", "points.add", "select.next", "data.exclude", "play.toggle", "snapshots.take"),
    *(
        "click.add",
        "click.add",
        "clicker.back",
        "step.add",
        "step.first",
        "present.start",
        "present.stop",
        "figures.arrange.data+column-space",
    ),
]


def send(app, chance, event):
    app.screen = chance.choice(list(app.sizes)) if chance.random() < 0.1 else app.screen
    at = somewhere(app, chance)
    if event == "wheel":
        app.controller.wheel(*at.tolist(), chance.choice([0.25, 0.9, 1.1, 4]), app.screen)
    elif event in get_args(TouchPhase):
        fingers = [at, somewhere(app, chance)][: chance.choice([1, 1, 2])]
        app.controller.touch(event, [tuple(each.tolist()) for each in fingers], screen=app.screen)
    else:
        app.pointer(event, at, *chance.choice([(), (), ("shift",), ("control",)]))


def annotate(app, chance, command_id):
    """Makes the ink or the callout that a command is to remove, or takes up the pen that it puts down."""
    if command_id == "ink.stop":
        app.controller.tools.take("pen")
    elif command_id in ("ink.clear", "callouts.clear"):
        app.controller.run("ink.pen" if command_id == "ink.clear" else "callouts.write")
        app.click(somewhere(app, chance))
        app.controller.callouts.write("Look")
        app.controller.run("ink.stop")


def every_command(app, chance):
    """Each command but the layers, in a random order, once others have enabled it."""
    ids = [each.id for each in app.commands if not each.vanishes]
    for command_id in chance.sample(ids, len(ids)):
        for other in chance.choices(ENABLING, k=500):
            if not app.is_enabled(command_id):
                app.controller.run(other)
                app.tick()
                annotate(app, chance, command_id)
        assert app.is_enabled(command_id), command_id
        yield command_id


@pytest.mark.parametrize("seed", range(4))
def test_nothing_fails_and_undo_returns_to_the_start(open_app, seed):
    chance, app = random.Random(seed), open_app()
    app.editor.apply_without_undo(lambda scene: scene.with_experiment(trials=20))
    app.sizes["projector"] = 1024, 768
    if seed % 2:
        app.open_lesson()
    start, trail = undoable_state(app.lesson), []

    def check(what):
        trail.append(what)
        app.tick(chance.choice([0, 0.1, 2]))
        check_frame(app)

    try:
        for command_id, events in zip(every_command(app, chance), cycle(EVENTS)):
            app.controller.run(command_id)
            check(command_id)
            if layers := [each.id for each in app.commands if each.vanishes and each.enabled()]:
                app.controller.run(layer := chance.choice(layers))
                check(layer)
            for event in events:
                send(app, chance, event)
                check(event)
        app.controller.run("present.stop")
        app.editor.end_gesture()
        end, steps = undoable_state(app.lesson), len(app.history.done)
        assert steps > 40
        for command_id, wanted in (("edit.undo", start), ("edit.redo", end)):
            for _ in range(steps):
                app.controller.run(command_id)
            check(command_id)
            assert_same_state(undoable_state(app.lesson), wanted, command_id)
    except Exception as error:
        error.add_note("after " + " ".join(trail[-30:]))
        raise


def change_the_columns(app, chance):
    changes, data = app.controller.data, app.scene.data
    choices = offer(data)
    column = chance.choice(choices.predictors)
    chance.choice(
        [
            lambda: changes.set_predictor(column, column not in data.x_columns),
            lambda: changes.set_group(chance.choice([None, *choices.groups * 2])),
            lambda: changes.set_weights(chance.choice([None, EQUAL_WEIGHTS, *choices.weights])),
            lambda: changes.set_log(chance.choice([*data.x_columns, data.y_column]), True),
        ]
    )()


@pytest.mark.parametrize("seed", range(int(os.environ.get("HATSPACE_MODEL_WALKS", 6))))
def test_nothing_fails_with_groups_levels_weights_and_logs(open_app, seed):
    chance = random.Random(seed)
    beside = chance.choice(["column-space", "parameters", "residuals", "hat-matrix", "algebra", "test"])
    data = with_a_model(random_data(seed, chance.choice([1, 1, 2, 3])), seed)
    app = open_app(Scene(data, shown=("data", beside)))
    for _ in range(60):
        kind = chance.choice(["layers", "layers", "data", "edit", "play", "columns", "pointer", "pointer"])
        if kind == "columns":
            change_the_columns(app, chance)
        elif kind == "pointer":
            for event in chance.choice(EVENTS):
                send(app, chance, event)
        else:
            ids = [each.id for each in app.commands if each.id.startswith(kind) and "generate" not in each.id]
            app.controller.run(chance.choice([*filter(app.is_enabled, ids)] or ["select.next"]))
        app.tick(chance.choice([0, 0.2, 2]))
        check_frame(app)
    saved = loads(dumps(trimmed(Lesson((Step(app.scene),)), Extras()))).steps[0].scene
    assert fit_of(saved).terms == app.fit.terms
    assert fit_of(saved).fitted == pytest.approx(app.fit.fitted)
