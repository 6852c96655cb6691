"""Scenes of the bias-variance lab."""

import json

from hatspace.cli import main
from hatspace.figures.scenes import showing
from hatspace.lesson.scene import opening_scene
from hatspace.maths.lab.learners import LEARNERS


def lab_scene(figure, learner="polynomial", complexity=None, options=None, **settings):
    complexity = LEARNERS[learner].default if complexity is None else complexity
    scene = opening_scene().with_experiment(learner=learner, complexity=complexity, **settings)
    return showing(scene.with_options(figure, **options or {}), [figure])


def printed_rows(capsys, command):
    assert main(["simulate", "--json", *command.split()]) == 0
    return json.loads(capsys.readouterr().out)["rows"]
