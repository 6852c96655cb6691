"""Puts the test figure together: the hypothesis, the verdict, the tables and the density."""

from hatspace.drawing.geometry import Rect
from hatspace.drawing.marks import LABEL_SIZE, TICK_SIZE
from hatspace.drawing.picture import DrawContext, Picture
from hatspace.drawing.plot.heading import text_size
from hatspace.drawing.plot.number_table import NumberTable
from hatspace.drawing.plot.status import message
from hatspace.drawing.sketch import MARGIN
from hatspace.drawing.text.markup import rich
from hatspace.drawing.text.numbers import count, number
from hatspace.figures.base import Figure
from hatspace.figures.settings import Option, Toggle
from hatspace.figures.shared.answers import COEFFICIENTS, COST
from hatspace.figures.shared.guessing import FIT
from hatspace.figures.shared.hypothesis import (
    CHOOSING,
    FIRST_ROW,
    STATISTIC,
    TEST_ANSWERS,
    TESTED,
    TYPED_TERMS,
    VERDICT,
    comparison_of,
    tested,
)
from hatspace.figures.shared.hypothesis_words import NULL, p_text, verdict_text, why_no_test
from hatspace.figures.shared.modelling import MODEL_SETTINGS
from hatspace.figures.shared.null_sampling import UNDER_THE_NULL, Drawn, drawn_samples
from hatspace.figures.shared.resampling import RESAMPLE
from hatspace.figures.shared.results import fit_of, is_least_squares, is_line, is_weighted
from hatspace.figures.shared.time_units import drawn_in_time_units, scale_of
from hatspace.figures.shared.too_small import unless_too_small
from hatspace.figures.test.anova import ROLES, anova_columns
from hatspace.figures.test.coefficients import (
    INTERVALS,
    SECOND_TIER,
    TICK_ROOM,
    Coefficients,
    Scroller,
)
from hatspace.figures.test.context import NAME, HypothesisContext
from hatspace.figures.test.density import draw_density
from hatspace.figures.test.layout import SIZES, lay_out
from hatspace.figures.test.pile import draw_pile
from hatspace.lesson.scene import Scene
from hatspace.maths.inference import Untestable

SHOW_COEFFICIENTS = Toggle(
    "Table of coefficients",
    "Each estimate with its t, p and interval",
    Option(NAME, "coefficient-table", True),
)
SHOW_ANOVA = Toggle("Table of squares", "The analysis of variance", Option(NAME, "anova-table", True))
SHOW_DENSITY = Toggle(
    "Density", "The distribution of t or F, with p as its tail", Option(NAME, "density", True)
)

_LINES = {"one": "one line", "parallel": "parallel lines", "separate": "separate lines"}
_MOST_NAMED = 3
_SENTENCE_ROOM = 350


@unless_too_small
def _draw(scene: Scene, base: DrawContext) -> Picture:
    fit, reason = fit_of(scene), why_no_test(scene)
    if not (is_least_squares(scene) and fit.n and fit.terms):
        return message(base, reason)
    context = HypothesisContext(scene, base)
    drawn, hypothesis = drawn_samples(scene, base), _hypothesis(context)
    context.heading.write(0, hypothesis)
    second = _count_rejected(context, drawn) if drawn else _verdict(context)
    context.heading.write(1, second, "ink" if context.test.outcome else "muted")
    area = context.heading.below._replace(left=MARGIN)
    if aside := _aside(context):
        area = area._replace(bottom=area.bottom - context.sketch.footnote(aside, area, TICK_SIZE))
    if drawn:
        _draw_samples(context, area, drawn)
    scroller = None if drawn else _draw_parts(context, area, reason)
    return context.sketch.picture(f"{hypothesis}. {second}.", scroller)


def _hypothesis(context: HypothesisContext) -> str:
    scene, blocks = context.scene, tested(context.scene)
    if comparison := comparison_of(scene):
        words = "{}, against {}".format(*map(_LINES.get, comparison.split("-")))
        is_straight = len(context.fit.layout.places[0]) == len(context.fit.layout.predictors) == 1
        return f"{NULL}: {words if is_straight else words.replace('line', 'fit')}"
    if context.test.dropped == (0,) and context.fit.has_intercept:
        return f"{NULL}: the true intercept is 0"
    if len(blocks) == 1 and is_line(scene):
        return f"{NULL}: the true slope is 0"
    if len(blocks) > _MOST_NAMED:
        return f"{NULL}: all {len(context.test.dropped):,} ticked coefficients are truly 0"
    room = max(120.0, (context.heading.width - 560) / len(blocks))
    *others, last = (context.term_name(block.name, room, LABEL_SIZE) for block in blocks)
    names = f"{', '.join(others)} and {last}" if others else last
    several = len(context.test.dropped) > 1
    return f"{NULL}: the true coefficient{'s' * several} of {names} {'are' if several else 'is'} 0"


def _verdict(context: HypothesisContext) -> str:
    outcome, fixed_width = context.test.outcome, context.editing
    if outcome is None:
        return rich("no *p* value")
    statistic = context.held(STATISTIC, number(outcome.statistic, fixed_width))
    p = p_text(context.scene, outcome.p_value, fixed_width)
    verdict = verdict_text(
        context.scene, f"< {context.alpha:g}: reject {NULL}", f"≥ {context.alpha:g}: do not reject {NULL}"
    )
    return f"{context.letter} = {statistic}   {rich('*p*')} {p} {verdict}"


def _count_rejected(context: HypothesisContext, drawn: Drawn) -> str:
    rejected = context.held(VERDICT, str(drawn.samples.rejected(context.alpha)[: drawn.number].sum()))
    return f"{count(drawn.number, 'sample')} with {NULL} true: {rejected} rejected at {context.alpha:g}"


def _aside(context: HypothesisContext) -> str:
    """What the tables cannot be read without."""
    fit, data, test = context.fit, context.scene.data, context.test
    sentences = [
        f"{context.term_name(data.table.columns[column].name, 200, TICK_SIZE)} is in {scale.meaning}."
        for column in (*data.x_columns, data.y_column)
        if (scale := scale_of(data, column))
    ]
    if not fit.unique and test.outcome:
        sentences.append(f"Rank {fit.rank} for {count(len(fit.terms), 'term')}: the test counts dimensions.")
    elif not fit.has_intercept and len(test.dropped) == len(fit.terms):
        sentences.append(rich("With no intercept, the smaller model is *y* = 0."))
    if is_weighted(context.scene) and context.notation.names_squares:
        sentences.append("The squares are weighted.")
    return " ".join(sentences)


def _draw_parts(context: HypothesisContext, area: Rect, reason: str) -> Scroller | None:
    scene, sketch, test = context.scene, context.sketch, context.test
    terms = len(context.fit.terms) * bool(SHOW_COEFFICIENTS.get(scene))
    anova = bool(SHOW_ANOVA.get(scene)) and test.reason not in (Untestable.RIDGE, Untestable.OUT_OF_RANGE)
    plot = 0.5 if reason else float(bool(SHOW_DENSITY.get(scene)))
    made: dict[int, Coefficients] = {}
    for size in SIZES:
        layout = lay_out(area, size, terms, anova, plot)
        if size > SIZES[-1] and (layout.lines < terms or layout.plot.height < plot * 0.3 * area.height):
            continue
        rows = made.setdefault(layout.lines, Coefficients(context, layout.lines))
        width = layout.coefficients.width
        if terms and rows.cuts_names(width, size) and not rows.cuts_names(width, SIZES[-1]):
            continue
        table = rows.table(width, size)
        if not terms or (table.size == size and not 0 < table.left_out < SECOND_TIER):
            break
    scroller = rows.draw(table, layout.coefficients, layout.pitch) if terms else None
    if anova:
        rect = layout.anova
        if terms and rect.width == layout.coefficients.width:
            rect = rect._replace(left=rect.left + TICK_ROOM * table.size)
        NumberTable(anova_columns(context), rect.width, size, context.measure).write(
            sketch, rect, layout.pitch, ROLES
        )
    if reason:
        sketch.area = layout.plot._replace(bottom=min(layout.plot.bottom, layout.plot.top + _SENTENCE_ROOM))
        sketch.note(reason)
    elif plot:
        draw_density(
            context, layout.plot, max(size, text_size(context)) if layout.plot.height > 300 else size, None
        )
    return scroller


def _draw_samples(context: HypothesisContext, area: Rect, drawn: Drawn) -> None:
    size = text_size(context)
    if context.fit.std_errors is not None and area.width > 2.5 * area.height:
        edge = area.left + 0.6 * area.width
        draw_pile(context, area._replace(right=edge - 12, bottom=area.bottom - 16), size, drawn)
        area = area._replace(left=edge + 12)
    elif context.fit.std_errors is not None:
        edge = area.top + 0.56 * area.height
        draw_pile(context, area._replace(bottom=edge - 16), size, drawn)
        area = area._replace(top=edge + 16)
    draw_density(context, area, size, drawn)


FIGURE = Figure(
    drawn_in_time_units(_draw),
    (
        COEFFICIENTS,
        COST,
        INTERVALS,
        *TEST_ANSWERS,
        *CHOOSING,
        *(SHOW_COEFFICIENTS, SHOW_ANOVA, SHOW_DENSITY),
        FIT,
        *MODEL_SETTINGS,
        RESAMPLE,
    ),
    (UNDER_THE_NULL,),
    state=(TESTED, FIRST_ROW),
    typed=(TYPED_TERMS,),
    is_random=True,
)
