"""The Figures and Layers menus."""

from hatspace.drawing.marks import PairLines
from support.pictures import marks


def test_layers_are_switched_on_and_off(app):
    assert marks(app.picture(), PairLines)
    app.run("layers.data.pairs")
    assert not marks(app.picture(), PairLines)
    app.run("layers.data.origin")
    assert "ŷ′ = 0.5x′ + 0" in app.text()
    app.run("layers.column-space.angle", "layers.column-space.centred")
    assert "0.6563" in app.text("column-space")


def test_one_to_four_figures_show_together(app):
    app.run("figures.show.algebra", "figures.show.residuals")
    assert list(app.panels) == ["data", "column-space", "algebra", "residuals"]
    assert not app.is_enabled("figures.show.parameters")
    app.run("figures.arrange.classes")
    assert list(app.panels) == ["classes"] and not app.is_enabled("figures.show.classes")


def test_the_layers_are_those_of_the_figures_on_show(app):
    def layers():
        return {each.title for each in app.commands if each.menu.startswith("Layers")}

    assert "Angle" in layers() and "Next line" not in layers()
    app.run("figures.arrange.data+algebra")
    assert "Angle" not in layers() and "Next line" in layers()
