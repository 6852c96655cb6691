"""How a column was made from another: by a log, a standard score, or a shift and a scale."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Final, Literal

LOG: Final = "log"
STANDARD: Final = "standard"
LINEAR: Final = "linear"

_STANDARDISED = "standardised "
_NUMBER = r"\d+(?:\.\d+)?(?:e[+-]\d{2,3})?"
_SHIFTED = re.compile(rf"(.+) ([+−]) ({_NUMBER})")
_SCALED = re.compile(rf"(−?{_NUMBER})·(.+)")
_LONGEST_HEADER = 300


@dataclass(frozen=True)
class Transform:
    """One change to all the values of a column. A linear one is scale·value + shift."""

    kind: Literal["log", "standard", "linear"]
    scale: float = 1.0
    shift: float = 0.0

    def name_for(self, source: str) -> str:
        """The name of the column that this makes of the one called `source`."""
        if self.kind != LINEAR:
            return f"ln({source})" if self.kind == LOG else _STANDARDISED + source
        name, scale, shift = source, self.scale, self.shift
        if scale != 1:
            name = f"{scale:.12g}·({name})" if " " in name else f"{scale:.12g}·{name}"
        elif name.startswith(_STANDARDISED):
            name = f"({name})"  # Or it would read as the standard score of the sum.
        if shift:
            name += f" {'+' if shift > 0 else '−'} {abs(shift):.12g}"
        return "−" + name[1:] if scale < 0 else name


@dataclass(frozen=True)
class Derivation:
    """The name of an original column, and the transforms that were applied to it, in order."""

    original: str
    transforms: tuple[Transform, ...] = ()

    def then(self, transform: Transform) -> "Derivation":
        return Derivation(self.original, (*self.transforms, transform))


def declared_derivations(headers: Iterable[str]) -> list[Derivation | None]:
    """What each of a table's headers says of its column, as `ln(wage)` does; None for a plain name.

    It is for columns that come from outside, once, as they are read.
    """
    expected: dict[str, Derivation] = {}
    found = []
    for header in headers:
        made = expected.get(header) or _declared(header)
        found.append(made if made.transforms else None)
        # The log or the score of an earlier column is known whatever brackets its name holds.
        for transform in (Transform(LOG), Transform(STANDARD)):
            expected[transform.name_for(header)] = made.then(transform)
    return found


def _declared(header: str) -> Derivation:
    if len(header) > _LONGEST_HEADER:
        return Derivation(header)
    if header.startswith(_STANDARDISED):
        return _declared(header.removeprefix(_STANDARDISED)).then(Transform(STANDARD))
    if header.startswith("ln(") and (source := _unbracketed(header[2:])) != header[2:]:
        return _declared(source).then(Transform(LOG))
    source, scale, shift = header, 1.0, 0.0
    if found := _SHIFTED.fullmatch(source):
        source, shift = found[1], float(found[3]) * (1 if found[2] == "+" else -1)
    if (found := _SCALED.fullmatch(source)) and (" " not in found[2] or _unbracketed(found[2]) != found[2]):
        source, scale = found[2], float(found[1].replace("−", "-"))
    if source == header or not (math.isfinite(scale) and math.isfinite(shift)):
        return Derivation(header)
    return _declared(_unbracketed(source)).then(Transform(LINEAR, scale, shift))


def _unbracketed(text: str) -> str:
    """The text without a pair of brackets that encloses all of it."""
    depth = 0
    for place, letter in enumerate(text):
        depth += (letter == "(") - (letter == ")")
        if depth <= 0:
            return text[1:-1] if place == len(text) - 1 > 1 else text
    return text
