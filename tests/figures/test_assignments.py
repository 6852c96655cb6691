"""Settings by name, as `--set` gives them."""

from dataclasses import replace

import pytest

from hatspace.controller.controller import Controller
from hatspace.errors import InputError
from hatspace.figures.assignments import assigned, assignment_from, options_of
from hatspace.figures.registry import FIGURES, figure_named
from hatspace.figures.scenes import check_panels, showing
from hatspace.figures.settings import Choice, Slider, Toggle, Value
from hatspace.lesson.scene import opening_scene
from hatspace.tasks.schedulers import InlineScheduler
from support.metrics import measure
from support.pictures import draw, text
from support.worked_examples import scene_from


def changed(*typed, scene=None):
    return assigned([scene or opening_scene()], [*map(assignment_from, typed)])[0]


def other_values(setting, scene):
    if isinstance(setting, Toggle):
        return [not setting.get(scene)]
    if isinstance(setting, Choice):
        return [each for each in setting.choices if each != setting.get(scene)]
    if setting.name == "tested":
        return ["intercept"]
    return [setting.span_for(scene).value(0.37)] if isinstance(setting, Slider) else ["Some words"]


@pytest.mark.parametrize("figure", FIGURES)
def test_every_setting_with_a_value_has_a_name(figure):
    named = {setting for settings in options_of(figure).values() for setting in settings}
    assert named >= {each for each in figure_named(figure).settings if isinstance(each, Value)}
    assert all(options_of(figure))


@pytest.mark.parametrize("figure", FIGURES)
def test_it_does_what_the_control_does_whether_or_not_the_figure_is_shown(figure):
    scene = showing(opening_scene(), [figure])
    hidden = showing(opening_scene(), ["residuals" if figure == "data" else "data"])
    for option, settings in options_of(figure).items():
        for setting in [each for each in settings if each.applies(scene)][:1]:
            for value in other_values(setting, scene):
                controller = Controller(scene, measure, InlineScheduler())
                controller.set(setting, value)
                typed = f"{figure}.{option}={value}"
                assert changed(typed, scene=scene) == controller.editor.scene, typed
                later = showing(changed(typed, scene=hidden), [figure])
                check_panels(later)
                assert setting.get(later) == pytest.approx(setting.get(controller.editor.scene)), typed


@pytest.mark.parametrize("word", ["false", "No", " OFF ", "0"])
def test_a_switch_takes_the_usual_words(word):
    assert changed(f"data.pairs={word}").panel("data").options["pairs"] is False


def test_names_and_choices_are_taken_in_any_case_and_spelling():
    scene = changed("Column_Space.Line_Parts=yes", "trials.learner=Nearest Neighbours", "trials.truth=DIP")
    assert scene.panel("column-space").options["line-parts"] is True
    assert (scene.experiment.learner, scene.experiment.truth) == ("knn", "dip")
    assert changed("data.fit_shown=off").model.fit_shown == 0
    assert changed("estimator.correlation=−0.5").panel("estimator").options["correlation"] == -0.5
    assert changed("classes.each=1,000").panel("classes").options["each"] == 1000


def test_the_order_does_not_matter_but_the_last_of_one_option_wins():
    experiment = changed("trials.k=40", "trials.learner=knn", "trials.n=20", "trials.n=50").experiment
    assert (experiment.learner, experiment.complexity, experiment.n) == ("knn", 40, 50)


def test_one_name_reaches_whichever_setting_applies():
    assert changed("data.degree=4").model.degree == 4
    scene = changed("data.features=learner", "data.degree=4")
    assert (scene.model.degree, scene.experiment.complexity) == (1, 4)


def test_a_scene_without_the_control_is_passed_over():
    plane = scene_from([1, 2, 3, 5], [2, 1, 5, 3], [1, 0, 4, 4])
    line, unchanged = assigned([opening_scene(), plane], [assignment_from("data.degree=2")])
    assert (line.model.degree, unchanged) == (2, plane)


def test_a_range_holds_in_every_scene_that_shows_the_figure():
    large = showing(opening_scene().with_experiment(n=100), ["dimension"])
    small, forty = large.with_experiment(n=20), [assignment_from("dimension.p=40")]
    assert assigned([large, replace(small, shown=("data",))], forty)[0].panel("dimension").options["p"] == 40
    with pytest.raises(InputError, match="from 1 to 20"):
        assigned([large, small], forty)


def test_all_answers_are_held_back_but_for_those_named_later():
    scene = showing(opening_scene().with_experiment(trials=20), ["dimension"])
    scene = changed("all.answers=no", "dimension.variance=yes", "dimension.drop=yes", scene=scene)
    words = text(draw(scene, "dimension"))
    assert "exact = ?" in words and "bias2 = ?" in words and "variance = 0." in words
    assert "best" not in words


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("pairs=false", "is not FIGURE.OPTION=VALUE"),
        ("data.pairs", "is not FIGURE.OPTION=VALUE"),
        ("date.pairs=false", "no figure called 'date'; choose from data, "),
        ("data.pears=false", "no option 'pears'; its options: lines, fit, pairs, "),
        ("data.pairs=maybe", "data.pairs must be true or false, not 'maybe'"),
        ("data.pairs=", "true or false, not ''"),
        ("residuals.against=z", "must be one of x, fitted"),
        ("data.degree=2.5", "a whole number from 0 to 15"),
        ("trials.n=1e400", "a whole number from 3 to 500"),
        ("trials.noise=nan", "a number from 0 to 1"),
        ("estimator.penalty=-1", "0, or a number from 0.01 to 1000"),
        ("data.ridge=much", "must be a number"),
        ("trials.k=5", "does not apply"),
    ],
)
def test_a_mistake_is_refused_with_what_would_be_right(typed, message):
    with pytest.raises(InputError, match=message):
        changed(typed)
