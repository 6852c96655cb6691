"""The `diagnostics` figure: residuals against fitted, normal Q-Q, scale-location and leverage."""

from functools import partial

import numpy as np

from hatspace.drawing.labels.spots import in_corners
from hatspace.drawing.marks import LABEL_SIZE, NOTE_SIZE, TICK_SIZE, Curves, Polygons
from hatspace.drawing.notation import Notation
from hatspace.drawing.picture import DrawContext, Picture
from hatspace.drawing.plot.heading import Heading, below_heading, is_low
from hatspace.drawing.plot.status import message
from hatspace.drawing.regions import Anchor
from hatspace.drawing.sketch import Sketch
from hatspace.drawing.text.markup import rich
from hatspace.drawing.text.numbers import count, number, with_room_for_sign
from hatspace.figures.base import Figure
from hatspace.figures.diagnostics.backdrops import Place, Wording, lay_out
from hatspace.figures.diagnostics.plots import (
    INFLUENCE,
    NORMAL,
    PLOTS,
    RESIDUALS,
    SCALE,
    Plot,
    Quantity,
    choose_ranges,
    quantities_of,
    studentized_move,
)
from hatspace.figures.settings import Choice, Option, Toggle
from hatspace.figures.shared.answers import COOK_DISTANCES, FITTED, LEVERAGES, RESIDUAL_SD
from hatspace.figures.shared.groups import name_groups
from hatspace.figures.shared.guessing import FIT
from hatspace.figures.shared.modelling import MODEL_SETTINGS
from hatspace.figures.shared.ranges import Ranges
from hatspace.figures.shared.residual_plots import (
    PlottedRows,
    fitted_title,
    most_extreme,
    move_residual,
    names_slider,
    residual_title,
    sd_readout,
    singled_out,
    time_unit,
    why_no_residuals,
)
from hatspace.figures.shared.results import fit_of, is_weighted, rows_of
from hatspace.figures.shared.row_names import row_name
from hatspace.figures.shared.time_units import drawn_in_time_units, x_and_y_scales
from hatspace.figures.shared.too_small import unless_too_small
from hatspace.figures.shared.variables import symbols_of
from hatspace.figures.shared.wording import degeneracy, hat_entry, states_results
from hatspace.lesson.scene import Bounds, Scene
from hatspace.maths.arrays import Floats
from hatspace.maths.normal_plot import envelope

NAME = "diagnostics"
PLOT = Choice(
    "Diagnostic plot",
    "All four plots, or one that can be panned and zoomed",
    Option(NAME, "plot", "all"),
    {"all": "All four"} | {each.name: each.title for each in PLOTS},
    key="Shift+D",
    then=lambda scene: scene.with_view(NAME, None),
)


def _plots(scene: Scene) -> list[Plot]:
    return [each for each in PLOTS if PLOT.get(scene) in ("all", each.name)]


TREND = Toggle(
    "Trend",
    "A lowess curve through ten or more points, which is level if the model holds",
    Option(NAME, "trend", True),
    applies=lambda scene: _plots(scene) != [NORMAL],
)
ENVELOPE = Toggle(
    "Envelope",
    "Where each ordered residual lies 19 times in 20, if the noise is normal",
    Option(NAME, "envelope", True),
    applies=lambda scene: NORMAL in _plots(scene),
)
CONTOURS = Toggle(
    "Cook's contours",
    "The places at which a point has a Cook's distance D",
    Option(NAME, "contours", True),
    applies=lambda scene: INFLUENCE in _plots(scene) and not scene.model.ridge,
)
NAMED = names_slider(NAME, 3)

_RANGES = Ranges(NAME, len(PLOTS), choose_ranges)
_SYMBOLS = {
    "studentized": ("*r*", FITTED),
    "root": ("√|*r*|", FITTED),
    "leverage": ("[[leverage]]", LEVERAGES),
    "cook": ("*D*", COOK_DISTANCES),
}
_SMALL_PLOT, _TINY_PLOT = 450 * 450, 265 * 265
"""Areas, below which a plot has smaller type and points, and then fewer words."""


def _residual(scene: Scene) -> str:
    """The symbol of the residual that is plotted, in the shorthand of `Notation.rich`."""
    return "√[[weight]]·*e*" if is_weighted(scene) else "*e*"


def _special_case(scene: Scene, notation: Notation) -> str:
    """One sentence on what the plots on show leave out, or why they look as they do."""
    fit, plots = fit_of(scene), _plots(scene)
    if plots == [RESIDUALS]:
        return degeneracy(scene, notation)
    if not fit.dof:
        return f"{count(fit.n, 'point')} at rank {fit.rank}: no degree of freedom is left to studentize with."
    if fit.perfect:
        return rich("A perfect fit has *s* = 0, so no residual can be studentized.") * states_results(scene)
    if stuck := fit.n - int(np.count_nonzero(quantities_of(fit).defined)):
        have, them = ("One point has", "it") if stuck == 1 else (f"{stuck:,} points have", "them")
        return rich(f"{have} leverage 1: the fit goes through {them}, with no *r* to plot.")
    if fit.ridge and plots != [SCALE]:
        return "Ridge is biased, so the envelope is only a guide and Cook's contours do not hold."
    if fit.dof == 1:
        return "With one degree of freedom left, every studentized residual is 1 or −1."
    return "" if fit.unique else degeneracy(scene, notation)


def _wording(scene: Scene, notation: Notation) -> Wording:
    data = scene.data
    unit = time_unit(data, data.y_column)
    if is_weighted(scene):
        symbol = notation.rich(_residual(scene)) + unit
        residual = f"weighted residual {symbol}", symbol
    else:
        residual = residual_title(data), rich("*e*") + unit
    return Wording((fitted_title(data), symbols_of(data)[1].fitted), residual, notation)


@unless_too_small
def _draw(scene: Scene, context: DrawContext) -> Picture:
    if reason := why_no_residuals(scene, context.notation):
        return message(context, reason)
    fit, plots, sentence = fit_of(scene), _plots(scene), _special_case(scene, context.notation)
    is_single = len(plots) == 1
    area = below_heading(context, 1)
    if not is_single:
        # A sentence takes two lines in a narrow panel, which only a tall one can spare full room for.
        area = area._replace(top=area.top + (6 if is_low(context) or context.width > 1500 else 20))
    places, backdrops = lay_out(
        area,
        tuple((each, _RANGES.shown(scene, PLOTS.index(each))) for each in plots),
        _wording(scene, context.notation),
        (x_and_y_scales(scene.data)[1], None),
        fit.rank,
        (FIT.amount(scene), CONTOURS.amount(scene) * bool(fit.rank)),
        context.measure,
    )
    sketch = Sketch(context)
    sketch.under(backdrops)
    _write_heading(sketch, scene, plots, sentence, area.top - 8)
    described = [f"{count(fit.n, 'residual')} in {count(len(plots), 'plot')}.", sentence * (not is_single)]
    for place in places:
        part = Sketch(context, place.axes.rect, place.axes.rect)
        if is_single and sentence:
            part.note(sentence)
        extreme = _draw_plot(part, scene, place, is_single)
        described.append(sketch.include(part.picture(f"{place.plot.title}{extreme}.")))
    navigator = _RANGES.navigator(scene, places[0].axes.rect) if is_single else None
    return sketch.picture(" ".join(filter(None, described)), navigator)


def _write_heading(sketch: Sketch, scene: Scene, plots: list[Plot], sentence: str, bottom: float) -> None:
    """Writes one plot's title. Four have little room, so the sentence or a point's values go here."""
    context, heading, sd = sketch.context, Heading(sketch), sd_readout(scene, sketch.context.editing)
    index = singled_out(scene, context)
    if len(plots) == 1:
        heading.write_title(plots[0].title, sd)
    elif index is not None and quantities_of(fit_of(scene)).defined[index]:
        row = int(rows_of(scene.data).ids[index])
        name = row_name(scene.data, row, 0.22 * heading.width, LABEL_SIZE, context.measure)
        heading.write(
            0, f"{name}:  {_values(scene, context, index, 'residual', 'studentized', 'leverage', 'cook')}"
        )
    elif sentence:
        heading.write_sentence(sentence, bottom)
    else:
        meaning = context.notation.rich(f"*r* = {_residual(scene)} / (*s*√(1 − [[leverage]]))")
        heading.write(0, sd if scene.model.ridge else f"{sd}      {meaning}", opacity=FIT.amount(scene))


def _draw_plot(sketch: Sketch, scene: Scene, place: Place, is_single: bool) -> str:
    """Draws what moves in one plot, and returns the words on its most extreme points."""
    (plot, axes, lines, _), fit = place, fit_of(scene)
    of, room = quantities_of(fit), axes.rect.width * axes.rect.height
    size = TICK_SIZE if room < _SMALL_PLOT else LABEL_SIZE if is_single else NOTE_SIZE
    sketch.regions.append(axes.region(plot.name))
    sketch.avoid_segments(lines)
    if plot is not RESIDUALS and not of.defined.any():
        return ""
    if opacity := TREND.amount(scene) * FIT.amount(scene):
        _draw_trend(sketch, place, axes.curve(*of.trend(plot)), opacity, is_single)
    xy = axes.to_page(of[plot.across], of[plot.up])
    move = (
        partial(move_residual, axes, weighted=True)
        if plot is RESIDUALS
        else studentized_move(plot, axes, fit)
    )
    # The points of a Q-Q plot overlap in a row, where their rims would wash them out.
    is_packed = plot is NORMAL and fit.n > axes.rect.width / 8
    shrink = 0.7 if room < _SMALL_PLOT or is_packed else 1.0
    points = PlottedRows(sketch, scene, xy, move, shrink, rims=not is_packed)
    extreme = most_extreme(np.abs(of[plot.extreme]), NAMED.get(scene))
    named = extreme if room >= _TINY_PLOT else extreme[: 1 + len(extreme) // 4]
    if is_single and (index := points.singled_out) is not None:
        values = _values(
            scene, sketch.context, index, *(("leverage", "cook") if plot is INFLUENCE else (plot.up,))
        )
        points.label(index, f"{points.name(index, size, 0.4)}:  {values}", "ink", size)
        named = [each for each in named if each != index]
    _name_contours(sketch, place, min(size, NOTE_SIZE), CONTOURS.amount(scene))
    # A patch of paper would cut a hole in the envelope.
    points.add_names(named, size, backed=plot is not NORMAL)
    if plot is NORMAL:
        _draw_envelope(sketch, scene, place, size if room >= _TINY_PLOT else 0)
    if (is_single or plot is RESIDUALS) and room >= _TINY_PLOT:
        name_groups(sketch, scene.data, xy, size)
    names = ", ".join(points.name(index, size) for index in extreme)
    return names and f", where the most extreme are {names}"


def _draw_trend(sketch: Sketch, place: Place, curve: Floats, opacity: float, is_single: bool) -> None:
    if len(curve):
        sketch.add(Curves(curve[None], "error", 5 if is_single else 4, opacity), depth=0.5)
        sketch.avoid_points(curve)
        # A callout can slide along a curve only in a picture's first plot.
        path = curve if is_single else curve[None, len(curve) // 2]
        sketch.anchors.append(Anchor(f"{place.plot.name} trend", path, opacity, over_x=is_single))


def _draw_envelope(sketch: Sketch, scene: Scene, place: Place, size: float) -> None:
    """Draws the envelope and, unless the size of type is 0, names it."""
    if opacity := ENVELOPE.amount(scene) * FIT.amount(scene):
        scores, low, high = envelope(fit_of(scene))
        sketch.add(Polygons(place.axes.band(scores, low, high), "sky", 0.35 * opacity), depth=-1)
        edge = place.axes.to_page(scores, low)
        sketch.anchors.append(Anchor("envelope", edge[None, len(edge) * 3 // 4], opacity))
        if size:
            corner = in_corners(place.axes.rect, "SE")[:1]
            sketch.label("95% envelope", corner, "sky", size=size, opacity=opacity, optional=True)


def _name_contours(sketch: Sketch, place: Place, size: float, opacity: float) -> None:
    for contour in place.contours[::-1]:
        sketch.avoid_points(contour.points[::2])
        spots = [(at, (0.0, 0.0)) for at in contour.places]
        sketch.label(
            contour.name,
            spots,
            "slate",
            gap=0,
            size=size,
            backed=True,
            opacity=opacity,
            optional=True,
            leader=True,
        )


def _values(scene: Scene, context: DrawContext, index: int, *quantities: Quantity) -> str:
    """These quantities of one point, each with its symbol. Fixed decimals keep the line still in a drag."""
    fit, parts = fit_of(scene), []
    for quantity in quantities:
        symbol, answer = _SYMBOLS.get(quantity, (_residual(scene), FITTED))
        if np.isnan(value := float(quantities_of(fit)[quantity][index])):
            continue
        # Leverages and distances are about 1/N.
        decimals = max(3, len(str(fit.n)) + 1) if quantity in ("leverage", "cook") else 2
        text = number(value, context.editing) if quantity == "residual" else hat_entry(value, decimals)
        text = with_room_for_sign(text, context.editing and quantity in ("residual", "studentized"))
        parts.append(f"{context.notation.rich(symbol)} = {answer.text(scene, text)}")
    return "   ".join(parts)


def _shows_influence(scene: Scene) -> bool:
    return INFLUENCE in _plots(scene)


FIGURE = Figure(
    drawn_in_time_units(_draw),
    settings=(
        *(PLOT, TREND, ENVELOPE, CONTOURS, NAMED, FIT, *MODEL_SETTINGS, RESIDUAL_SD, FITTED),
        *(each.where(_shows_influence) for each in (LEVERAGES, COOK_DISTANCES)),
    ),
    check=_RANGES.check,
    view_type=Bounds,
    initial_view=_RANGES.initial_view,
    complete_view=_RANGES.complete_view,
    refit_view=_RANGES.refit_view,
    view_options=(_RANGES.option,),
)
