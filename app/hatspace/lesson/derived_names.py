"""The names of columns that are made from others. A name alone says how its column was made."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

LOG, STANDARD = "ln({})", "standardised {}"

_NUMBER = r"\d+(?:\.\d+)?(?:e[+-]\d{2,3})?"
_SHIFTED = re.compile(rf"(.+) ([+−]) ({_NUMBER})")
_SCALED = re.compile(rf"(−?{_NUMBER})·(.+)")
_LONGEST = 300


class Derivation(NamedTuple):
    kind: Literal["log", "standard", "linear"]
    source: str
    scale: float = 1.0
    shift: float = 0.0


def linear_name(name: str, scale: float, shift: float) -> str:
    """Of scale·value + shift."""
    if scale != 1:
        name = f"{scale:.12g}·({name})" if " " in name else f"{scale:.12g}·{name}"
    elif name.startswith(STANDARD.format("")):
        name = f"({name})"  # Or it would read as the standard score of the sum.
    if shift:
        name += f" {'+' if shift > 0 else '−'} {abs(shift):.12g}"
    return "−" + name[1:] if scale < 0 else name


@lru_cache(maxsize=64)
def derivation(name: str) -> Derivation | None:
    """The last step that made a column of this name; None if it reads as no such column."""
    if len(name) > _LONGEST:
        return None
    if (source := name.removeprefix(STANDARD.format(""))) != name:
        return Derivation("standard", source)
    if name.startswith("ln(") and (source := _unbracketed(name[2:])) != name[2:]:
        return Derivation("log", source)
    source, scale, shift = name, 1.0, 0.0
    if found := _SHIFTED.fullmatch(source):
        source, shift = found[1], float(found[3]) * (1 if found[2] == "+" else -1)
    if (found := _SCALED.fullmatch(source)) and (" " not in found[2] or _unbracketed(found[2]) != found[2]):
        source, scale = found[2], float(found[1].replace("−", "-"))
    return None if source == name else Derivation("linear", _unbracketed(source), scale, shift)


def root_name(name: str) -> str:
    """Of the column from which this one was made, in however many steps."""
    return root_name(made.source) if (made := derivation(name)) else name


def _unbracketed(text: str) -> str:
    """Without a pair of brackets that encloses all of it."""
    depth = 0
    for place, letter in enumerate(text):
        depth += (letter == "(") - (letter == ")")
        if depth <= 0:
            return text[1:-1] if place == len(text) - 1 > 1 else text
    return text
