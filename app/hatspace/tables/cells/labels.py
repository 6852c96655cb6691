"""What a row's label says about whether the row is a summary of others."""

import re
from enum import IntEnum

_SUMS = (
    r"(?:sub-?)?totals?|totale[ns]?|totaal|totaux|totalt|sums?|(?:zwischen)?summe|somme|suma|summa|soma"
    r"|gesamt(?:summe|ergebnis)?|insgesamt|razem|ogółem|celkem|toplam|yhteensä|итого|всего"
    r"|σύνολο|合計|合计|总计|小計|小计|합계|σ|∑"
)
_STATISTICS = (
    r"mean|averages?|avg|median|mittelwert|durchschnitt|moyenne|promedio|gemiddelde?|średnia|среднее|平均"
    r"|st(?:d|andard)?[. _]{0,2}(?:dev(?:iation)?|err(?:or)?)|std|variance|minimum|maximum"
    r"|standardabweichung|écart[- ]type"
)
_ALSO_NAMES = r"means|min|max|n|count|all|overall|s\.?d|s\.?e|var|range|mode|media|média|q[13]|iqr|[257][05]%"
_WORD = rf"(?:{_SUMS}|{_STATISTICS})"
SUMMARY_WORD = re.compile(rf"(?<![^\W_])(?:{_WORD}|{_ALSO_NAMES})(?![^\W_])", re.IGNORECASE)
_PHRASE = re.compile(
    rf"(?:.*[\W_])?{_WORD}\W*(?:\(.*\)\W*)?|\W*{_WORD}(?: (?:of|for|all|général|general)\b| ?[,:(]| - ).*"
    r"|\W*(?-i:(?:[Aa]ll|[Oo]verall)(?: [a-z].*)?)",
    re.IGNORECASE,
)
_SUM = re.compile(rf"\b(?:{_SUMS})\b", re.IGNORECASE)
_ALONE = re.compile(rf"\W*(?:grand |overall |column )?{_WORD}\W*(?:\(.*\)\W*)?", re.IGNORECASE)
_LONGEST = 100


class Label(IntEnum):
    ORDINARY = 0
    POSSIBLE = 1
    """Max, All or Total Recall, which are more often names."""
    LIKELY = 2
    """Total, Class average or Sum of all."""


def label_of(text: str) -> Label:
    if len(text) > _LONGEST or not SUMMARY_WORD.search(text):
        return Label.ORDINARY
    return Label.LIKELY if _PHRASE.fullmatch(text.strip()) else Label.POSSIBLE


def names_sum(text: str) -> bool:
    return _SUM.search(text) is not None


def is_only_a_statistic(text: str) -> bool:
    """Whether it says Mean or Grand total, and nothing else."""
    return len(text) <= _LONGEST and _ALONE.fullmatch(text.strip()) is not None
