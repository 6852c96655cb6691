"""Random tables with several quirks at once: the right numbers, or at worst a question."""

import random

import numpy as np

from hatspace.errors import InputError
from hatspace.tables.choose import choose_columns
from hatspace.tables.reader import read_text


def random_table(seed):
    draw = random.Random(seed)
    pick, chance = draw.choice, lambda share: draw.random() < share
    separator = pick([",", ";", "\t", "|", " ", "aligned"])
    spaced = separator in (" ", "aligned")
    marks = pick([".,", ",."] if separator == " " else [".,", ",.", ", "])
    count, labelled = pick([3, 4, 8, 30]), chance(0.5)
    columns, texts, sums = [], [], []
    for _ in range(2):
        places, scale, grouped = pick([0, 1, 2, 3, 4]), pick([1, 50, 5e3, 5e6]), "," * chance(0.3)
        form = pick(["{}", "{}", "{}", "${}", "{}%"])
        # Two readings go by custom: $1,234 is thousands, and 1.234 between commas or spaces is a fraction.
        if (places == 3 and "$" in form) or (places == 0 and marks == ",." and (spaced or separator == ",")):
            places = 2
        values = [round(draw.gauss(0, scale), places) for _ in range(count)]
        *cells, total, total_with_repeat = (
            form.format(f"{value:{grouped}.{places}f}".translate(str.maketrans(".,", marks)))
            for value in [*values, sum(values), sum(values) + values[0]]
        )
        columns.append(values)
        texts.append(cells)
        sums.append((total, total_with_repeat))
    rows = [["x", "y"], *map(list, zip(*texts, strict=True))]
    if repeats := chance(0.3):
        rows.insert(draw.randint(1, count), [texts[0][0], pick(["NA", "?"] + [""] * (separator != " "))])
    if labelled:
        for row in rows:
            row.insert(0, "name" if row is rows[0] else pick(["Ann", "Bo Li", "Model 3", "A, B", "O'Neil"]))
    if chance(0.2):
        rows.insert(1, ["-"] * labelled + ["kg", "(m)"])
    if chance(0.2):
        rows.append(["Grand total", *([sums[0][repeats], sums[1][0]] if labelled else ["12"])])
    if separator == "aligned":
        lines = ["".join(cell.rjust(22) for cell in row) for row in rows]
    else:
        end = separator * (not spaced and chance(0.2))
        lines = [separator.join(f'"{c}"' if separator in c else c for c in row) + end for row in rows]
    if chance(0.2):
        lines.insert(draw.randint(1, len(lines)), pick(["", "# checked 2 times, twice"]))
    above = pick(["", "", "Results\n", "Table 3: results, 2020\n\n", "# a; b\n", "Run 7\nBy: A. Lee\n"])
    below = pick(["", "", "\n", "\nSource: survey of 2019, table 4\n"])
    return above + "\n".join(lines) + "\n" + below, columns


def test_mixed_quirks_are_read_right():
    for seed in range(500):
        text, expected = random_table(seed)
        try:
            points = choose_columns(read_text(text), ["x"], "y").points()
        except InputError as error:
            assert "--decimal" in str(error), text
        else:
            np.testing.assert_array_equal([points.x, points.y], expected, text)
