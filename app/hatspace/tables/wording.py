"""Pieces of the reader's messages."""

from collections.abc import Sequence


def quoted(text: str) -> str:
    """A user's text, on one short line."""
    text = "".join(letter if letter.isprintable() else " " for letter in text[:200]).strip()
    return f'"{text if len(text) <= 40 else text[:39] + "…"}"'


def listed(items: Sequence[object], most: int = 8) -> str:
    shown = ", ".join(str(item) for item in items[:most])
    return shown if len(items) <= most else f"{shown} and {len(items) - most:,} more"


def rows_named(rows: Sequence[int]) -> str:
    if len(rows) > 2 and rows[-1] - rows[0] == len(rows) - 1:
        return f"rows {rows[0]} to {rows[-1]}"
    return f"row{'s' * (len(rows) != 1)} {listed(rows)}"
