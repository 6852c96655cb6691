from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hatspace.drawing.marks import Label
from hatspace.drawing.notation import GEOMETRY, NOTATIONS
from hatspace.drawing.picture import DrawContext
from hatspace.drawing.text.markup import BOLD, CODE, ITALIC, TEX, unstyled, with_formulas
from hatspace.drawing.text.paragraphs import TextSpan, markup_of
from hatspace.errors import InputError
from hatspace.figures.clicks import further_lines
from hatspace.figures.scenes import advanced, check_panels, heading_of
from hatspace.figures.text.figure import BY_ITEM, FIGURE, MARKDOWN, MOST_LETTERS, MOST_LINES, REVEALED
from hatspace.figures.text.markdown import MOST_FORMULAS, paragraphs_of
from support.lessons import text_scene
from support.metrics import measure
from support.pictures import FULL, HALF, QUARTER, box, draw, label_faults, marks

LIST = "# Why\n- one\n  - two\n## Next\n3. three\n4. four\n$$x^2$$"


def whole(markdown, size=FULL, **options):
    return draw(text_scene(markdown, by_item=False, **options), "text", size)


def read(markdown):
    return paragraphs_of(markdown, GEOMETRY)


def test_headings_lists_and_formulas_are_paragraphs():
    assert [(each.kind, each.level, each.bullet, each.spoken) for each in read(LIST)] == [
        ("heading", 0, "", "Why"),
        ("body", 1, "•", "one"),
        ("body", 2, "–", "two"),
        ("subheading", 0, "", "Next"),
        ("body", 1, "3.", "three"),
        ("body", 1, "4.", "four"),
        ("formula", 1, "", "x²"),
    ]


def test_emphasis_nests_and_leaves_code_and_formulas_alone():
    (paragraph,) = read("**a *b*** `*$c$*` $x_i*y_i*z$")
    assert [span for span in paragraph.spans if span.text != " "] == [
        TextSpan("a ", BOLD),
        TextSpan("b", ITALIC + BOLD),
        TextSpan("*$c$*", CODE),
        TextSpan("x_i*y_i*z", TEX),
    ]


@pytest.mark.parametrize("line", ["$5 or $10", r"\$x$", "$ x$", "$x$5", "a $x$, $y$", "$", r"$a\$ b$c$"])
def test_dollars_follow_the_rules_of_captions(line):
    assert markup_of(read(line)[0].spans) == with_formulas(line)


def test_the_lines_of_a_displayed_formula_are_no_bullets():
    (formula,) = read("$$\na\n+ b\n- c\n$$")
    assert formula.spoken == "a + b − c"


@pytest.mark.parametrize(
    "typed",
    ["[a](file:///b)", "![a](b.png)", "<img src=a>", "<script>a</script>", "<a@b.org>", "[a]: b", "&lt;"],
)
def test_links_images_and_html_show_as_typed(typed):
    assert [label.text for label in marks(whole(typed), Label)] == [typed]


def test_symbols_follow_the_notation_except_in_code():
    scene = text_scene("# [[slope]]\n$[[slope]]$ `[[slope]]` \\[[slope]]")
    notation = NOTATIONS["statistics"]
    picture = FIGURE.draw(scene, DrawContext(*FULL, measure, notation=notation))
    assert heading_of(scene, notation) == notation.plain("[[slope]]") != heading_of(scene, GEOMETRY)
    assert picture.paragraphs[1].paragraph.spans[0].text == notation.latex("[[slope]]")
    assert picture.description.endswith(" [[slope]] [[slope]].")


def test_items_appear_one_by_one_and_nothing_moves():
    scenes = [start := text_scene(LIST), *further_lines(start)]
    pictures, last = [draw(scene, "text") for scene in scenes], whole(LIST, HALF).marks
    assert [each.description for each in pictures[:3]] == [
        "Why. one.",
        "Why. one. two.",
        "Why. one. two. Next. three.",
    ]
    assert len(pictures) == 5 and pictures[-1].marks == last
    assert all(each.marks == last[: len(each.marks)] for each in pictures)
    assert advanced(scenes[1], -1) == REVEALED.set(start, 1) and advanced(start, -1) is None
    assert draw(REVEALED.set(start, 0), "text").description == "Why."
    assert advanced(BY_ITEM.set(start, False), 1) is None


def test_a_title_slide_is_centred_and_shows_whole():
    scene = text_scene("# Least squares\nA geometry\n\nWeek 3", style="title")
    labels = marks(draw(scene, "text", FULL), Label)
    assert [unstyled(each.text) for each in labels] == ["Least squares", "A geometry", "Week 3"]
    assert labels[0].size > 100 > labels[1].size > labels[2].size >= 36
    assert [box(each).centre[0] for each in labels] == pytest.approx([960] * 3)
    assert advanced(scene, 1) is None


def test_type_is_large_until_it_must_shrink():
    few, many = (marks(whole("- A point of some length\n" * count), Label) for count in (6, 24))
    assert few[0].size >= 48 > many[0].size and len(many) == 48


def test_a_right_to_left_item_has_its_bullet_on_the_right():
    line, bullet, formula, second = marks(whole("1. קו ישר\n2. $y$"), Label)
    assert 960 < box(line).left < box(line).right < box(bullet).left and bullet.text == ".1"
    assert box(formula).right < box(second).left


AWKWARD = {
    "one word": "W" * MOST_LETTERS,
    "ideographs": "最小二乘法，" * 500,
    "lines": "- a\n" * MOST_LINES,
    "nested lists": "- " * 40 + "a",
    "nested quotes": ">" * 90 + "a",
    "stars": "*a **b " * 400,
    "ticks and brackets": "[`a``" * 600,
    "dollars": "$a " * 1000,
    "formulas": "".join(f"$x_{{{k}}}$ " for k in range(300)),
    "displays": "$$a$$" * 600,
    "wide": "$$" + "a+" * 40 + "a$$",
    "bad formula": r"$\frac{a$ and $\nothing$",
    "numbers": "999999999. a\n   1. b",
    "controls": "a\0\ufdd0\ud800\u202eb",
}


@pytest.mark.parametrize("name", AWKWARD)
@pytest.mark.parametrize("style", ["body", "title"])
def test_awkward_text_is_all_there_and_never_spills(name, style):
    picture = whole(AWKWARD[name], QUARTER, style=style)
    assert all(min(box(each)) >= 0 for each in picture.marks)
    assert all(box(each).right <= QUARTER[0] and box(each).bottom <= QUARTER[1] for each in picture.marks)
    typed = "".join(each.spoken for each in read(AWKWARD[name]))
    assert list(filter(str.isalpha, picture.description)) == list(filter(str.isalpha, typed)) != []
    assert sum(each.text.count(TEX) for each in picture.marks) <= MOST_FORMULAS


PIECES = [
    "# ",
    "- ",
    "  - ",
    "1. ",
    "> ",
    "\n",
    "\n\n",
    "```\n",
    "**",
    "*",
    "`",
    "$x$",
    "$$y$$",
    "word ",
    "קו ",
]


@given(st.lists(st.sampled_from(PIECES), max_size=40), st.sampled_from([FULL, HALF, (740, 600)]))
def test_no_lines_overlap_or_leave_the_panel(pieces, size):
    assert label_faults(whole("".join(pieces), size), size) == []


@pytest.mark.parametrize("words", ["a" * (MOST_LETTERS + 1), "a\n" * (MOST_LINES + 1)])
def test_too_many_words_are_refused(words):
    with pytest.raises(InputError, match="at most 3,000 letters and 100 lines"):
        MARKDOWN.set(text_scene(""), words)
    with pytest.raises(InputError, match="markdown"):
        check_panels(replace(text_scene(words), shown=("data",)))
