"""Seeded random choices among all that a lecturer can set."""

from hatspace.figures.scenes import settings_of
from hatspace.figures.settings import Action, Answer, Choice, Text, Toggle

# Large experiments, and the learners that run in another process, are slow and have tests of their own.
_MOST = {"trials": 40, "n": 60}
_SLOW_LEARNERS = "tree", "bagging", "boosting", "network"


def change_a_setting(scene, chance):
    # Answers are so many that they would crowd out the settings that change what is drawn.
    settings = [each for each in settings_of(scene) if each.applies(scene) and each.section != Answer.section]
    if not settings:
        return scene
    setting = chance.choice(settings)
    if isinstance(setting, Action):
        return setting.run(scene)
    if isinstance(setting, Toggle):
        return setting.set(scene, not setting.get(scene))
    if isinstance(setting, Text):
        return setting.set(scene, setting.example(scene))
    if isinstance(setting, Choice):
        return setting.set(
            scene, chance.choice([each for each in setting.choices_for(scene) if each not in _SLOW_LEARNERS])
        )
    changed = setting.set(scene, setting.span_for(scene).value(chance.choice([0, 1, chance.random()])))
    return scene if has_become_slow(scene, changed) else changed


def hold_some_answers(scene, chance):
    for answer in settings_of(scene):
        if isinstance(answer, Answer) and chance.random() < 0.5:
            scene = answer.set(scene, False)
    return scene


def has_become_slow(before, after):
    was, now = before.experiment, after.experiment
    grown = any(getattr(now, name) > max(most, getattr(was, name)) for name, most in _MOST.items())
    return grown or (now.learner != was.learner and now.learner in _SLOW_LEARNERS)
