"""What a row's label says about whether the row is a summary of others."""

import re
from enum import IntEnum
from typing import NamedTuple

_SUMS = (
    r"(?:sub-?)?totals?|totale[ns]?|totaal|totaux|totalt|sums?|(?:zwischen)?summe|somme|suma|summa|soma"
    r"|gesamt(?:summe|ergebnis)?|insgesamt|razem|ogółem|celkem|toplam|yhteensä|итого|всего"
    r"|σύνολο|合計|合计|总计|小計|小计|합계|σ|∑"
)
_MEANS = (
    r"mean|averages?|avg|mittelwert|durchschnitt|moyenne|promedio|gemiddelde?|średnia|среднее|平均|평균"
    r"|gennemsnit|gjennomsnitt|medelvärde|keskiarvo|průměr|átlag|ortalama"
)
_MEDIANS = r"median|mediana|médiane|mediaan|медиана"
_SPREADS = (
    r"st(?:d|andard)?[. _]{0,2}(?:dev(?:iation)?|err(?:or)?)|std|variance|standardabweichung|écart[- ]type"
)
_STATISTICS = rf"{_MEANS}|{_MEDIANS}|{_SPREADS}|minimum|maximum"
_SHORT_SPREADS = r"s\.?d|s\.?e(?:\.?m)?|var|range|iqr"
_QUARTILES = r"q[13]|[257][05]%"
_ALSO_NAMES = rf"means|min|max|n|count|all|overall|mode|media|média|{_SHORT_SPREADS}|{_QUARTILES}"
_WORD = rf"(?:{_SUMS}|{_STATISTICS})"
SUMMARY_WORD = re.compile(rf"(?<![^\W_])(?:{_WORD}|{_ALSO_NAMES})(?![^\W_])", re.IGNORECASE)
_PHRASE = re.compile(
    rf"(?:.*[\W_])?{_WORD}\W*(?:\(.*\)\W*)?|\W*{_WORD}(?: (?:of|for|all|général|general)\b| ?[,:(]| - ).*"
    r"|\W*(?-i:(?:[Aa]ll|[Oo]verall)(?: [a-z].*)?)",
    re.IGNORECASE,
)
_ALONE = re.compile(rf"\W*(?:grand |overall |column )?{_WORD}\W*(?:\(.*\)\W*)?", re.IGNORECASE)
_FORMULA = re.compile(r"[=@+][\w.]+\(")
_LONGEST = 100

# The words for each family of statistics. The first that is found in a label counts.
_FAMILIES = {
    "spread": rf"{_SPREADS}|{_SHORT_SPREADS}",
    "quartile": rf"{_MEDIANS}|{_QUARTILES}",
    "extreme": r"min(?:imum)?|max(?:imum)?",
    "mean": rf"{_MEANS}|means|media|média",
    "sum": rf"{_SUMS}|all|overall",
    "count": r"n|count",
}
_NAMESAKES = "Total", "TOTAL", "Sum", "Mean", "All", "Soma", "Suma", "Summa"
_NEVER_A_CASE = re.compile(
    r"(?:points?|marks?|score) (?:possible|available)"
    r"|(?:possible|available|full|perfect) (?:points|marks|score)"
    r"|max(?:imum|\.)? (?:possible|points|pts|marks?|score|grade)(?: \w+)?"
    r"|out of|answer key|höchstpunktzahl|barème"
    r"|world|welt|monde|mundo|oecd(?: members)?|euro ?(?:area|zone)\b.*|european union\b.*|eu[- ]?\d\d\b.*",
    re.IGNORECASE,
)
_NATION = re.compile(
    r"united states|u\.?s\.?a?\.?|united kingdom|nation(?:al|wide)?|global|eu", re.IGNORECASE
)


class SummaryLabel(IntEnum):
    """How likely a row's label makes it that the row is a summary."""

    ORDINARY = 0
    POSSIBLE = 1
    """Max, All or Total Recall, which are more often names."""
    LIKELY = 2
    """Total, Class average or Sum of all."""


class SummaryHint(NamedTuple):
    """How strongly a row's name suggests a summary, and which."""

    label: SummaryLabel
    family: str = ""
    """The kind of statistic, such as "sum" or "spread"; empty if the name, such as World, does not say."""
    may_be_typical: bool = False
    """Whether lying amid the data would suit such a summary, as it suits a weighted mean."""


def label_of(text: str) -> SummaryLabel:
    if len(text) > _LONGEST or not SUMMARY_WORD.search(text) or _FORMULA.match(text):
        return SummaryLabel.ORDINARY
    return SummaryLabel.LIKELY if _PHRASE.fullmatch(text.strip()) else SummaryLabel.POSSIBLE


def summary_hint(text: str) -> SummaryHint:
    """The hint in a cell of a column of names, where Total may be a firm and World is no country."""
    if _NEVER_A_CASE.fullmatch(text.strip(" .:*")):
        return SummaryHint(SummaryLabel.LIKELY)
    if _NATION.fullmatch(text.strip(" .:*")):
        return SummaryHint(SummaryLabel.POSSIBLE)
    if not (label := label_of(text)):
        return SummaryHint(label)
    found = (
        family
        for family, words in _FAMILIES.items()
        if re.search(rf"(?<![^\W_])(?:{words})(?![^\W_])", text, re.IGNORECASE)
    )
    family = next(found, "")
    # Capitals after the first word make a title of it, such as Mean Girls.
    is_title = any(word[0].isupper() for word in text.replace("_", " ").split()[1:])
    may_be_typical = family in ("sum", "mean") and not is_title
    return SummaryHint(SummaryLabel.POSSIBLE if text in _NAMESAKES else label, family, may_be_typical)


def is_only_a_statistic(text: str) -> bool:
    """Whether it says Mean or Grand total, and nothing else."""
    return len(text) <= _LONGEST and _ALONE.fullmatch(text.strip()) is not None
