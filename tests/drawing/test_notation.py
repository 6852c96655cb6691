from pathlib import Path

import pytest

from hatspace.drawing.notation import GEOMETRY, NOTATIONS, SYMBOLS
from hatspace.drawing.text.latex import outlines_of
from hatspace.drawing.text.markup import rich

STATISTICS, LEARNING = NOTATIONS["statistics"], NOTATIONS["learning"]


def test_the_symbols_are_those_of_the_textbooks():
    text = "[[line]]; [[mean_x]], [[mean_y]]; [[projection]] [[residual]] [[cost]]; [[leverage]] [[count]]"
    assert GEOMETRY.plain(text) == "y = mx + C; μx, μy; h e E; Hᵢᵢ N"
    assert STATISTICS.plain(text) == "ŷ = b₀ + b₁x; x̄, ȳ; ŷ e SSE; hᵢᵢ n"
    assert LEARNING.plain(text) == "ŷ = w₀ + w₁x; x̄, ȳ; ŷ e RSS; Hᵢᵢ N"
    squares = "[[total]] = [[explained]] + [[cost]]"
    assert (STATISTICS.plain(squares), LEARNING.plain(squares)) == ("SST = SSR + SSE", "TSS = ESS + RSS")


def test_the_manual_has_the_whole_table():
    manual = (Path(__file__).parents[2] / "docs/notation.md").read_text("utf-8")
    for name in SYMBOLS:
        cells = [f"`[[{name}]]`", *(each.plain(f"[[{name}]]") for each in NOTATIONS.values())]
        assert f"| {' | '.join(cells)} |" in manual


def test_a_label_keeps_its_styles():
    assert STATISTICS.rich("**y** − [[mean_y]]·**1**, [[slope]]") == rich("**y** − *ȳ*·**1**, *b*_{1}")


def test_words_have_latex_inside_dollars_and_text_outside():
    text = r"[[slope]] costs $5 or $10: $[[projection]] = [[mean_y]] + [[slope]] x$, $\partial[[count]]$"
    assert STATISTICS.words(text) == r"b₁ costs $5 or $10: $\hat{\mathbf{y}} = \bar{y} + b_1 x$, $\partial n$"


def test_other_brackets_stay_and_a_backslash_keeps_a_placeholder_as_typed():
    assert STATISTICS.words(r"x[[1]], [[slop]], \[[slope]], $\[[cost]]$") == (
        "x[[1]], [[slop]], [[slope]], $[[cost]]$"
    )


@pytest.mark.parametrize("notation", NOTATIONS.values(), ids=NOTATIONS)
def test_every_symbol_can_be_typeset(notation):
    assert [name for name in SYMBOLS if not outlines_of(notation.latex(f"[[{name}]]"))] == []
