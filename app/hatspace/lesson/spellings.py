"""Which texts of a column are one level, typed in different ways."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from typing import NamedTuple

_ANSWERS = dict.fromkeys(("yes", "y", "true", "t", "1"), "yes") | dict.fromkeys(
    ("no", "n", "false", "f", "0"), "no"
)
_SHORT_WORDS = "no", "ok", "on", "up"
_GENOTYPE = re.compile(r"(?:([a-z])/?\1[ ;/]?)+")
_MOST_NOTED = 3


class Level(NamedTuple):
    """One level, with the ways in which it is spelt. The commonest is first, and is its name."""

    spellings: list[str]
    key: str
    """What they have in common."""

    @property
    def name(self) -> str:
        return self.spellings[0].strip()


def _folded(text: str) -> str:
    return " ".join(text.casefold().split())


def _case_may_matter(folded: str, spellings: Collection[str]) -> bool:
    """Whether these are codes such as A and a, AaBb and AABB, or aBc and AbC, and not a word."""
    if sum(map(str.isalpha, folded)) <= 2:
        return folded not in _SHORT_WORDS
    usual = folded, folded.upper(), folded.title(), folded.capitalize()
    return bool(_GENOTYPE.fullmatch(folded)) or len({each.strip() for each in spellings} - {*usual}) > 1


def _is_yes_or_no(folded: Collection[str]) -> bool:
    """Whether all are answers, and both kinds occur. Lone letters may be codes, unless they are Y and N."""
    has_word = any(len(each) > 1 for each in folded) or {*folded} == {"y", "n"}
    return has_word and {_ANSWERS.get(each) for each in folded} == {"yes", "no"}


def levels_of(counts: Counter[str]) -> list[Level]:
    """The levels of texts that occur so often, in sorted order."""
    alike: dict[str, list[str]] = {}
    for text, _ in counts.most_common():
        alike.setdefault(_folded(text), []).append(text)
    is_answer, found = _is_yes_or_no(alike), dict[tuple[str, str], list[str]]()
    for text, _ in counts.most_common():
        key = _folded(text)
        is_code = not is_answer and len(alike[key]) > 1 and _case_may_matter(key, alike[key])
        found.setdefault((_ANSWERS[key] if is_answer else key, text.strip() * is_code), []).append(text)
    levels = [Level(spellings, key) for (key, _), spellings in found.items()]
    # Which spelling happens to be commonest must not decide the reference level.
    is_mixed = any(len({each.strip() for each in level.spellings}) > 1 for level in levels)
    return sorted(levels, key=lambda level: (level.key * is_mixed, level.name))


def level_spelt(text: str, names: Iterable[str]) -> str:
    """The name of the level that a further text belongs to; the text itself if there is none."""
    levels = levels_of(Counter([*names, text]))
    return next(level.name for level in levels if text in level.spellings)


def spelling_notes(column: str, levels: Collection[Level]) -> tuple[str, ...]:
    """A sentence on the spellings that are taken as one, and one on those that are not."""
    joined = [
        f"{', '.join(map(_quoted, level.spellings[1:6]))} as {_quoted(level.name)}"
        for level in levels
        if len(level.spellings) > 1
    ]
    keys = Counter(level.key for level in levels)
    apart = [
        ", ".join([_quoted(level.name) for level in levels if level.key == key][:6])
        for key, count in keys.items()
        if count > 1
    ]
    sentences = (
        (joined, "{}: read {}."),
        (apart, "{}: {} differ only in case, and are kept apart; if they are one level, spell them alike."),
    )
    return tuple(
        words.format(column, "; ".join(parts[:_MOST_NOTED]) + "; and more" * (len(parts) > _MOST_NOTED))
        for parts, words in sentences
        if parts
    )


def _quoted(text: str) -> str:
    return repr(text[:40])
