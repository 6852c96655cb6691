"""The order of a line that mixes directions: the Unicode bidirectional algorithm (UAX #9).

Isolates are followed. Embeddings and overrides, which Unicode discourages, are not.
"""

import re
from itertools import groupby
from unicodedata import bidirectional

LEFT_MARK, RIGHT_MARK = "\u200e\u200f"
ISOLATE, END_ISOLATE = "\u2068\u2069"
CONTROLS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")

_ISOLATES = {"\u2066": False, "\u2067": True, ISOLATE: None}
"""Whether each makes its text run from the right; None leaves that to the text."""
_BRACKETS = {")": "(", "]": "[", "}": "{"}
# One letter for each class: Left, Right, Arabic letter, European and Indic (Arabic) digits, Sign,
# Terminator, Comma, Mark. Any other is neutral: n.
_CLASSES = {"L": "L", "R": "R", "AL": "A", "EN": "E", "AN": "I", "ES": "S", "ET": "T", "CS": "C"}
_CLASSES |= {"NSM": "M", "BN": "M"}


def has_right_to_left(text: str) -> bool:
    return not text.isascii() and not {"R", "AL"}.isdisjoint(map(bidirectional, text))


def is_right_to_left(text: str) -> bool:
    """Whether the first letter outside any isolate is of a script that runs from the right."""
    kinds = (bidirectional(unit[0]) for unit in _units(text))
    return next((kind for kind in kinds if kind in ("L", "R", "AL")), "L") != "L"


def isolated(name: str) -> str:
    """A name, wrapped so that it does not turn the numbers and signs around it in its own direction."""
    return f"{ISOLATE}{name}{END_ISOLATE}" if has_right_to_left(name) else name


def levels_of(text: str, base: int | None = None) -> list[int]:
    """The embedding level of each character: odd where the text runs from the right."""
    base = int(is_right_to_left(text)) if base is None else base
    units, levels = _units(text), []
    for unit, kind in zip(units, _resolved(units, "LR"[base % 2]), strict=True):
        level = base + (kind != "R" if base % 2 else {"L": 0, "R": 1}.get(kind, 2))
        levels.append(level)
        if len(unit) > 1:
            inner, fixed = unit[1:].removesuffix(END_ISOLATE), _ISOLATES[unit[0]]
            backwards = is_right_to_left(inner) if fixed is None else fixed
            inner_base = base + 1 + (base % 2 == backwards)
            # Unicode's own limit on depth keeps the recursion short.
            levels += levels_of(inner, inner_base) if base < 125 else [level] * len(inner)
            levels += [level] * (len(unit) - 1 - len(inner))
    return levels


def visual_order(levels: list[int]) -> list[int]:
    """The indices of runs with these levels, from the left."""
    order = list(range(len(levels)))
    for level in range(max(levels, default=0), 0, -1):
        groups = groupby(order, [each >= level for each in levels].__getitem__)
        order = [index for inside, group in groups for index in list(group)[:: -1 if inside else 1]]
    return order


def _units(text: str) -> list[str]:
    """The text as single characters and whole isolates."""
    units: list[str] = []
    depth = 0
    for char in text:
        units.append(units.pop() + char if depth else char)
        depth = max(0, depth + (char in _ISOLATES) - (char == END_ISOLATE))
    return units


def _resolved(units: list[str], base: str) -> str:
    """L, R or a kind of digit for each unit."""
    kinds = base + "".join(_CLASSES.get(bidirectional(unit[0]), "n") for unit in units)
    kinds = re.sub("([^M])M+", lambda run: run[1] * len(run[0]), kinds)
    kinds = re.sub("A[^LRA]*", lambda run: run[0].replace("E", "I").replace("A", "R"), kinds)
    kinds = re.sub("(?<=I)C(?=I)", "I", re.sub("(?<=E)[SC](?=E)", "E", kinds))
    kinds = re.sub("[STC]", "n", re.sub("[TE]+", lambda run: _digits_and_units(run[0]), kinds))
    kinds = re.sub("L[^LR]*", lambda run: run[0].replace("E", "L"), kinds)
    sides = _with_brackets(["", *units], re.sub("[EI]", "R", kinds), base) + base
    sides = re.sub(
        "(?<=(.))n+(?=(.))", lambda run: (run[1] if run[1] == run[2] else base) * len(run[0]), sides
    )
    return "".join(side if kind == "n" else kind for kind, side in zip(kinds, sides, strict=False))[1:]


def _digits_and_units(run: str) -> str:
    return "E" * len(run) if "E" in run else run


def _with_brackets(units: list[str], sides: str, base: str) -> str:
    """The directions, with one direction given to both brackets of each pair."""
    opened: list[int] = []
    pairs = []
    for index, unit in enumerate(units):
        if unit in _BRACKETS.values():
            opened.append(index)
        elif matching := [at for at in opened if units[at] == _BRACKETS.get(unit)]:
            pairs.append((matching[-1], index))
            del opened[opened.index(matching[-1]) :]
    for start, end in sorted(pairs):
        if inside := sides[start:end].replace("n", ""):
            side = base if base in inside else sides[:start].rstrip("n")[-1]
            sides = sides[:start] + side + sides[start + 1 : end] + side + sides[end + 1 :]
    return sides
