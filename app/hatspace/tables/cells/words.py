"""Recognisers of words: units, a sentence, a title or the key of a setting."""

import re

from hatspace.tables.cells.lines import filled_cells

_UNIT = re.compile(
    r"[(\[<].*[)\]>]|-|%|in \S+|[°º].?|[$€£]|[^\s/]+/\S+|[hKCF]|hPa"
    r"|[kcmµμnMG]?(?:m|g|s|l|L|N|V|A|W|J|Hz|Pa|Wh|mol|Ω)\^?[23²³]?"
    r"|(?i:sec|min|hrs?|yrs?|ft|in|lbs?|oz|mi|mph|mpg|hp|rpm|ppm|ppb|psi|bar|deg ?[cf]?|rad|k?cal|db"
    r"|usd|eur|gbp|pct|percent|count|units?:?|feet|inches|celsius|kelvin|y{4}\S*"
    r"|(?:second|minute|hour|day|week|month|year|dollar|euro|degree|pound|mile|point|volt"
    r"|(?:kilo|centi|milli)?(?:metre|meter|gram))s)"
)
_SENTENCE_WORD = re.compile(r"the|The|of|and|is|are|was|were|with|[Tt]his|[Tt]hese|for|.*[,;:!]")
_SENTENCE_CASE = re.compile(r"[A-Z][a-z]+(?: [a-z]+)+\.?|[a-z]+(?: [a-z]+)+\.")
_TITLE = re.compile(
    r"(?:collected|recorded|taken|made|written|created|generated|exported|downloaded|my|our|some|\w+['’]s) .*"
    r"|.* (?:yesterday|today|twice|again|here|below|law|lab|study|survey|dataset)"
    r"|\S{3,} (?:\S+ )*(?:by|at|on) \S{3,}.*"
    r"|(?-i:[A-Z][a-z]{2,}) (?:\S+ )*(?:experiment|data|(?-i:results|measurements|readings|test|example))"
    r"|(?:raw|test|sample|example|lab|experimental) (?:data|results|measurements|readings)",
    re.IGNORECASE,
)
ALSO_A_NAME = re.compile(
    r"station|site|name|observer|units?|source|location|project|experiment|.+ date", re.I
)
"""A key that often names a column instead."""
SETTING = re.compile(
    rf".*:|{ALSO_A_NAME.pattern}|title|author|operator|instrument|device|version|description|comments?"
    r"|created|updated|(?:.* )?notes?|.+ (?:by|release)",
    re.IGNORECASE,
)
"""The key in a pair such as "Operator, Ann"."""
NUMBERED_TITLE = re.compile(
    r"\W*(?:(?:run|trial|series|table|(?:data ?)?set|experiment|test|scan|sweep)[ _#]*(?:\d+|\b[A-Z]\b)"
    r"|(?:second|third|next|new) (?:run|trial|series|table|(?:data ?)?set|experiment))(?:\W*$|\s*[:,(-])",
    re.IGNORECASE,
)
ROW_NOUN = re.compile(r"sample|subject|specimen|name|id|dose|treatment|group|plant|patient|student", re.I)
"""A word that heads a column of labels, and is hardly a label itself."""
ANSWER_TYPE = re.compile(r"(?:open-ended )?response", re.IGNORECASE)
"""What survey exports write under a question."""


def are_units(names: list[str]) -> bool:
    cells = filled_cells(names)
    return 2 * sum(_UNIT.fullmatch(cell) is not None for cell in cells) >= len(cells)


def are_symbols_for(symbols: list[str], names: list[str]) -> bool:
    """Whether they are short forms, as t and x are of Time and Position."""
    initials = (symbol.lower() == name[:1].lower() for symbol, name in zip(symbols, names, strict=False))
    return len(symbols) == len(names) and max(map(len, symbols)) <= 3 and any(initials)


def is_sentence(words: list[str], line: str, doubtful: bool) -> bool:
    """Whether a line's words are prose. If it is `doubtful`, a capital at its start is enough."""
    if any(map(_SENTENCE_WORD.fullmatch, words)):
        return True
    text = " ".join(words)
    if text not in line:
        return False  # Wider gaps separate names.
    long_words = doubtful and max(map(len, words[1:] or [""])) > 3
    in_sentence_case = _SENTENCE_CASE.fullmatch(text) and (text.endswith(".") or long_words)
    return bool(in_sentence_case or _TITLE.fullmatch(text[:200]))
