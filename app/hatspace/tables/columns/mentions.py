"""The numbers that a file's titles, comments and footnotes name, and what they say of each."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum

_MISSING = (
    r"(?:missing|\bno[ _-]?(?:data|reading|value|answer|response)|unavailable|fill[ _]?value"
    r"|not (?:available|measured|recorded|observed)|bad[ _](?:value|flag)"
    r"|\bn/?a\b|fehlw|fehlend|manquant|faltante|ontbre)[^\W\d]*"
)
# Only a Latin letter makes it part of a word: Chinese and Japanese leave no space around a number.
_NUMBER = r"(?<![a-z\d_.-])-?\d+(?:[.,]\d+(?![.,]\d))?(?:e[+-]?\d+)?(?![a-z\d_%]|[.,/-]\d)"
_NUMBERS = rf"({_NUMBER}(?:,? (?:or |and )?{_NUMBER})*)"
_VERB = r"(?:(?:cod|denot|indicat|mark|flagg|record|represent|enter|replac)ed|shown|given|written|set)"
_MEANS = r"(?:[=:]|means|denotes|indicates|marks|represents|(?:stands |is used )?for)"
_DECLARATION = (
    rf"{_MISSING}[^.;]*?(?:{_VERB}|code|flag|=)(?: (?:as|by|with|to|is|an?|the|value|of))*[ :=]*{_NUMBERS}"
    rf"|{_NUMBERS} ?{_MEANS} ?(?:an? |that .{{0,20}})?{_MISSING}"
)
_LABEL = rf"{_MISSING} ?(?:values?|data)?(?: is| are)?[ :,]+{_NUMBERS}"


class MentionStrength(IntEnum):
    """How closely a remark ties a number to missing values."""

    NAMED = 0
    """It is there, in words that may be of any language."""
    NEARBY = 1
    """The line speaks of missing values."""
    LABELLED = 2
    """As in "Missing values: 3", which could also be a count."""
    DECLARED = 3
    """As in "0 = no data"."""


@dataclass(frozen=True)
class Mention:
    """The row whose remark names a number, and how strongly."""

    row: int
    strength: MentionStrength


Mentions = dict[float, Mention]


def mentions_in(remarks: Iterable[tuple[int, str]]) -> Mentions:
    """The strongest mention of each number. `remarks` are the lines that are not data, with their rows."""
    found: Mentions = {}
    before, last = "", 0
    for row, line in remarks:
        line = " ".join(re.sub("[\"']", "", line[:500]).replace("−", "-").lstrip("#%/ ").lower().split())
        # A sentence may run on from the line before.
        text = f"{before} {line}" if row == last + 1 else line
        for value, strength in _strengths(text):
            if value not in found or strength > found[value].strength:
                found[value] = Mention(row, strength)
        before, last = "" if line.endswith(".") or re.search(_NUMBER, line) else line, row
    return found


def _strengths(text: str) -> list[tuple[float, MentionStrength]]:
    passages = [(text, MentionStrength.NAMED)]
    if re.search(_MISSING, text):
        passages = [(text, MentionStrength.NEARBY)]
        passages += [(numbers, MentionStrength.LABELLED) for numbers in re.findall(_LABEL, text)]
        passages += [
            ("".join(numbers), MentionStrength.DECLARED) for numbers in re.findall(_DECLARATION, text)
        ]
    return [
        (float(number.replace(",", ".")), strength)
        for passage, strength in passages
        for number in re.findall(_NUMBER, passage)
    ]
