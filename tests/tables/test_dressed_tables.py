"""A random table in titles, comments, codes, summaries and footers: the clean fit, or a question."""

import random

import numpy as np

from hatspace.errors import InputError
from hatspace.tables.options import ReadOptions
from hatspace.tables.problems import problem_of
from support.table_answers import points_of

TITLES = [
    ["Yields by plot"],
    ["Table 4: yields, 2031", ""],
    ["# Collected by the night shift.", "#"],
    ["# 12 plots and 3 seasons"],
    ["Institute of Soil", "Weirton, Wessex 4021", ""],
    ["Run 7", "By: A. Lee"],
]
FOOTERS = [
    ["", "Source: survey of 2029, table 4"],
    ["* provisional"],
    ["# end"],
    ["", "Printed on 3 May by the office"],
]
DECLARATIONS = ["# Missing values are shown as {}.", "# {} = no data", "Missing: {}"]
STATISTICS = {
    np.sum: ["Total", "TOTAL:", "Sum", "Wessex", "Yhteensä"],
    np.mean: ["Mean", "Average", "Class_average", "Typical"],
}


def dressed(seed):
    """The text, and the x and y that a careful person would read from it."""
    draw = random.Random(seed)
    pick, chance = draw.choice, lambda share: draw.random() < share
    count, scale, separator = pick([6, 9, 25]), pick([1, 8, 30]), pick([",", ";", "\t", " ", "   "])
    points = np.round([[draw.uniform(1, 3) * scale for _ in "xy"] for _ in range(count)], 2)
    rows = [[f"P{row}", f"{x:.2f}", f"{y:.2f}"] for row, (x, y) in enumerate(points)]
    above, below = list(pick(TITLES)) * chance(0.6), list(pick(FOOTERS)) * chance(0.5)
    if chance(0.4):
        statistic = pick(list(STATISTICS))
        label = pick(STATISTICS[statistic])
        place = pick([0, count] if label == "Typical" else [0, count // 2, count])
        rows.insert(place, [label, *(f"{value:.3f}0" for value in statistic(points, axis=0))])
    if chance(0.4):
        code = pick(["-99.99", "-9999", "9999.9", "NA", "***", ".a"])
        rows.insert(draw.randint(1, len(rows) - 1), ["Q", code, code])
        if code[-1] == "9" and chance(0.5):
            above.append(pick(DECLARATIONS).format(code))
    header = [["plot", "x", "y"]] + [["-", "(kg)", "m/s"]] * chance(0.3)
    lines = [separator.join(row) for row in header + rows]
    if chance(0.3):
        lines.insert(draw.randint(3, len(lines)), pick(["", "# checked 2 times, twice"]))
    if chance(0.2):
        lines += [
            "",
            *["Next season"] * chance(0.5),
            lines[0],
            *(separator.join([f"R{k}", f"{k}.5", "7.25"]) for k in range(3)),
        ]
    return "\n".join(above + lines + below) + "\n", tuple(points.T.tolist())


def test_the_clean_fit_comes_at_once_or_from_the_first_answer_to_each_question():
    asked = 0
    for seed in range(600):
        text, expected = dressed(seed)
        options, points = ReadOptions(), None
        for _ in range(4):
            try:
                points = points_of(text, "x", "y", options)
                break
            except InputError as error:
                remedies = problem_of(error).remedies
                assert len(remedies) > 1, f"{error}\n{text}"
                options = options.with_remedy(remedies[0])
        assert points == expected, text
        asked += options != ReadOptions()
    assert 0 < asked < 300
