"""Which page of a newer PDF each page of an older one has become."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from itertools import pairwise

import numpy as np

from hatspace.lesson.pages import Fingerprint, Page
from hatspace.maths.arrays import Floats

_SAME_HEADING = 0.35
"""What an equal heading adds to the likeness of two pages. Their words make up the rest."""
_IN_PLACE, _ELSEWHERE = 0.3, 0.6
"""The likeness that makes a page an edit of another: in the order of the rest, or anywhere."""


def match_pages(old: Sequence[Fingerprint], texts: Mapping[int, str], new: Sequence[Page]) -> dict[int, int]:
    """For the index of each old page that lives on, its index in `new`.

    `texts` has those of the old pages that the lesson still holds. The others are known by fingerprint alone.
    """
    assert new[0].pdf
    prints = new[0].pdf.fingerprints
    matches: dict[int, int] = {}

    def unmatched() -> tuple[list[int], list[int]]:
        taken = set(matches.values())
        return [i for i in range(len(old)) if i not in matches], [
            j for j in range(len(new)) if j not in taken
        ]

    keys: list[Callable[[Fingerprint], Hashable]] = [tuple, lambda each: each.look, lambda each: each.words]
    for key in keys:
        olds, news = unmatched()
        places = _unique({j: key(prints[j]) for j in news})
        matches |= {i: places[k] for k, i in _unique({i: key(old[i]) for i in olds}).items() if k in places}

    likeness = _likeness(old, texts, prints, new)
    olds, news = unmatched()
    gains = likeness[np.ix_(olds, news)] - _IN_PLACE
    # Of equals, such as blank pages, the one in the same place among the matched pages wins.
    gains -= 1e-3 * np.abs(np.subtract.outer(_expected(olds, matches), news)) / len(new)
    matches |= {olds[i]: news[j] for i, j in best_in_order(gains)}
    olds, news = unmatched()
    for i in olds:
        j = max(news, key=likeness[i].__getitem__, default=None)
        if j is not None and likeness[i, j] >= _ELSEWHERE:
            matches[i] = j
            news.remove(j)
    return matches | _rewritten(matches, texts, len(old), len(new))


def best_in_order(gains: Floats) -> list[tuple[int, int]]:
    """The pairs (row, column), rising in both, whose gains have the greatest sum."""
    best = np.zeros((gains.shape[0] + 1, gains.shape[1] + 1))
    for i, row in enumerate(gains):
        best[i + 1, 1:] = np.maximum.accumulate(np.maximum(best[i, 1:], best[i, :-1] + row))
    pairs, (i, j) = [], gains.shape
    while i and j:
        if best[i, j] == best[i - 1, j]:
            i -= 1
        elif best[i, j] == best[i, j - 1]:
            j -= 1
        else:
            i, j = i - 1, j - 1
            pairs.append((i, j))
    return pairs[::-1]


def continues(before: Page, page: Page) -> bool:
    """Whether a page is the next overlay of the one before: the same heading, and its words with more."""
    return bool(page.heading) and page.heading == before.heading and _words(before.text) <= _words(page.text)


def _unique(keys: dict[int, Hashable]) -> dict[Hashable, int]:
    counts = Counter(keys.values())
    return {key: index for index, key in keys.items() if key and counts[key] == 1}


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.casefold()))


def _likeness(
    old: Sequence[Fingerprint], texts: Mapping[int, str], prints: Sequence[Fingerprint], new: Sequence[Page]
) -> Floats:
    """From 0 to about 1, for each old page and each new one."""
    old_words, new_words = [_words(texts.get(i, "")) for i in range(len(old))], [_words(x.text) for x in new]
    # What is on nearly every page, such as a footer, tells none from another.
    counts = Counter(word for words in new_words for word in words)
    everywhere = {word for word, count in counts.items() if count > max(5, 0.8 * len(new))}
    old_words, new_words = ([words - everywhere for words in each] for each in (old_words, new_words))
    shared = np.array([[len(a & b) for b in new_words] for a in old_words])
    either = np.add.outer(list(map(len, old_words)), list(map(len, new_words))) - shared
    before, after = np.array(old)[:, None], np.array(prints)[None]
    look, words, heading = np.moveaxis((before == after) & (before != ""), 2, 0)
    overlap = np.where(words, 1.0, shared / np.maximum(either, 1))
    likeness: Floats = _SAME_HEADING * heading + (1 - _SAME_HEADING) * overlap + look
    return likeness


def _expected(olds: list[int], matches: dict[int, int]) -> list[int]:
    """Where each old page would be if it had kept its distance from the matched page before it."""
    before = (max((each for each in matches if each < i), default=-1) for i in olds)
    return [matches.get(each, -1) + i - each for i, each in zip(olds, before, strict=True)]


def _rewritten(matches: dict[int, int], held: Mapping[int, str], olds: int, news: int) -> dict[int, int]:
    """Pairs the pages in each gap with as many old ones as new, but takes none for a deleted page."""
    known, taken, pairs = {-1: -1, **matches, olds: news}, set(matches.values()), dict[int, int]()
    for start, end in pairwise(sorted(known)):
        gap = range(known[start] + 1, known[end])
        if len(gap) == end - start - 1 and taken.isdisjoint(gap):
            pairs |= {i: j for i, j in zip(range(start + 1, end), gap, strict=True) if i in held}
    return pairs
