"""Drawing and writing callouts with either driver, and looking at what came of it."""

import numpy as np

from hatspace.controller.display.display import MAIN

TURN = np.linspace(0, 2 * np.pi, 25)


def draw(app, places):
    app.press(places[0])
    for place in places[1:]:
        app.move(place)
    app.release(places[-1])


def ring(app, centre, radius=24):
    return [centre + app.point(radius * np.cos(turn), radius * np.sin(turn)) for turn in TURN]


def strokes(app, screen=MAIN):
    """The pixels of each stroke that is seen."""
    slide = app.controller.display.slide_on(screen)
    return [each.line.xy[0] * slide.layout.panel_scale for each in slide.annotations.strokes]


def middle(xy):
    return (xy.min(axis=0) + xy.max(axis=0)) / 2


def callouts(app, screen=MAIN):
    return app.controller.display.annotations(screen).callouts


def in_pixels(app, at, screen=MAIN):
    """A place that is given in layout units from the corner of the page."""
    return app.point(*np.multiply(at, app.controller.display.slide_on(screen).layout.panel_scale))


def pin(app, position, text):
    app.controller.run("select.none")
    app.controller.run("callouts.write")
    app.click(position)
    app.controller.callouts.write(text)
    app.controller.callouts.finish()
    app.settle()
    return app.scene.callouts[-1]
