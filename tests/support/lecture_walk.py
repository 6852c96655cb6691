"""A seeded random walk through the making and giving of a lecture: clicks, words, pages, ink and callouts."""

import random
from functools import cache

import numpy as np

from hatspace.controller.lesson.editing import keep_points, reword
from hatspace.controller.lesson.page_editing import add_pages, replace_pdf
from hatspace.controller.lesson.page_steps import pdfs_in
from hatspace.controller.scene.settings import write_text
from hatspace.drawing.marks import Label, Points
from hatspace.drawing.picture import DrawContext
from hatspace.figures.scenes import settings_of
from hatspace.figures.settings import Answer, Toggle
from hatspace.figures.slide import animated, compose
from hatspace.figures.text.figure import MARKDOWN
from hatspace.tables.choose import choose_columns
from hatspace.tables.reader import read_text
from support.annotating import draw
from support.metrics import measure
from support.pdfs import pages_of, slides
from support.pictures import marks

_TABLE = "town,area,rent,size,kind,private\n" + "".join(
    f"Town {k},{1 + k * 7 % 11},{2 + k * 5 % 13},{1 + k % 4},{'abc'[k % 3]},{7000 + k}\n" for k in range(12)
)
_PAGES = "Aims: fit a line", "Background: Galton", "Costs: squared errors", "Data: occupations"
_COMMANDS = (
    *["click.add", "clicker.next", "clicker.back", "step.add"] * 4,
    *("click.add-last", "click.move-earlier", "click.move-later", "click.merge", "click.remove"),
    *("step.add-text", "step.add-title", "step.add-live", "step.duplicate", "step.delete", "step.first"),
    *("step.move-earlier", "step.move-later", "step.keep-changes", "lesson.keep-changes", "step.revert"),
    *("present.start", "present.stop", "present.stop", "snapshots.take", "snapshots.add", "edit.undo"),
    *("points.add", "points.remove", "select.next", "select.next", "data.exclude", "data.log-x", "data.swap"),
    *("lesson.step-numbers", "lesson.notation.statistics", "ink.clear", "callouts.clear"),
    *(f"figures.{how}.{name}" for how in ("show", "only") for name in ("data", "text", "page", "residuals")),
    "figures.arrange.data+column-space",
)


def somewhere(app, chance):
    """On a handle, more often than not; else anywhere, even off the screen."""
    handles = [(name, each) for name in app.panels for each in app.picture(name).handles if len(each.at)]
    if handles and chance.random() < 0.7:
        name, handle = chance.choice(handles)
        return app.on_page(name, chance.choice(handle.at)).clip(-1e4, 1e4)
    return app.point(*(chance.uniform(-50, side + 50) for side in app.sizes[app.screen]))


def command(app, chance):
    app.controller.run(command_id := chance.choice([each for each in _COMMANDS if app.is_enabled(each)]))
    return command_id


def drag(app, chance):
    start = somewhere(app, chance)
    app.drag(start, start + app.point(chance.uniform(-40, 40), chance.uniform(-40, 40)), steps=1)


def switch(app, chance):
    found = [x for x in settings_of(app.scene) if isinstance(x, Toggle | Answer) and x.applies(app.scene)]
    if found:
        setting = chance.choice(found)
        app.controller.set(setting, not setting.get(app.scene))
        return setting.title


def ink(app, chance):
    app.controller.tools.take(chance.choice(["pen", "pen", "highlighter", "eraser"]))
    draw(app, [somewhere(app, chance) for _ in range(3)])
    app.controller.run("ink.stop")


def callout(app, chance):
    app.controller.run("callouts.write")
    app.click(somewhere(app, chance))
    app.controller.callouts.write(f"Look {chance.randrange(1000)}")
    app.controller.callouts.finish()
    app.controller.run("ink.stop")


def write(app, chance):
    if "text" in app.scene.shown:
        write_text(app.editor, MARKDOWN, f"# Words {chance.randrange(1000)}\n- One\n- Two")
        app.editor.set_writing(None)


def caption(app, chance):
    reword(app.lesson, chance.choice(["title", "caption"]), f"Said {chance.randrange(1000)}")


def keep(app, chance):
    if app.lesson.state.index > 0:
        keep_points(app.lesson, not app.lesson.state.step.keep_points)


def pages(app, chance):
    new = pages_of(slides(*chance.choice([_PAGES[:1], _PAGES[1:3], _PAGES[2:]])))
    if (held := pdfs_in(app.lesson.now())) and chance.random() < 0.5:
        return replace_pdf(app.lesson, held[0], new)
    return add_pages(app.lesson, new)


@cache
def _table():
    return read_text(_TABLE)


def columns(app, chance):
    x, group, weights = map(chance.choice, (["area", "size"], [None, "kind"], [None, "size"]))
    app.controller.data.choose(choose_columns(_table(), [x], "rent", "town", group, weights))


_ACTIONS = {
    command: 30,
    drag: 5,
    switch: 4,
    ink: 4,
    callout: 4,
    write: 4,
    caption: 2,
    keep: 2,
    pages: 2,
    columns: 2,
}
_NOT_IN_CLASS = caption, keep, pages


def walk(app, seed, actions):
    """Yields the name of each action once it has come to rest."""
    chance = random.Random(seed)
    for action in chance.choices(list(_ACTIONS), list(_ACTIONS.values()), k=actions):
        if not (app.editor.presenting and action in _NOT_IN_CLASS):
            detail = action(app, chance)
            app.settle()
            yield detail or action.__name__


def _whole(xy):
    """Whole layout units. Many places end in exactly a half, which the last bit would tip either way."""
    return np.floor(np.add(xy, 0.4321)).tolist()


def seen(slide):
    """What tells one picture from another: its words, points, ink and callouts, and where they are."""
    composed = compose(animated(slide), DrawContext(1920, 1080, measure))
    found = {"words": (slide.title, slide.caption), "animation": slide.animation}
    for name, panel in composed.panels.items():
        found[name, "description"] = panel.picture.description
        found[name, "labels"] = [(x.text, _whole(x.at)) for x in marks(panel.picture, Label)]
        found[name, "points"] = [_whole(each.xy) for each in marks(panel.picture, Points) if len(each.xy)]
    found["ink"] = [_whole(each.line.xy[0]) for each in composed.annotations.strokes]
    found["callouts"] = [each.words.labels for each in composed.annotations.callouts]
    return found
