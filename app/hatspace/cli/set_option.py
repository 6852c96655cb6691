"""`--set`, and the list of the figures' options that ends `--help`."""

import argparse
import textwrap

_INDENT, _WIDTH = 34, 100


def add_set_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--set",
        action="append",
        default=[],
        metavar="FIGURE.OPTION=VALUE",
        help="repeatable: an option of a figure in every step, such as data.pairs=false; listed below",
    )


def options_help() -> str:
    """A line for each option. This imports every figure, so only `--help` may call it."""
    from hatspace.drawing.notation import GEOMETRY
    from hatspace.figures.assignments import ALL, options_of, values_of
    from hatspace.figures.registry import FIGURES
    from hatspace.figures.settings import Answer, Value

    lines = ["", "options for --set (an answer is held back by false):"]
    described: set[Value] = set()
    for figure in (*FIGURES, ALL):
        repeated = []
        for option, (setting, *_) in options_of(figure).items():
            if setting in described:
                repeated.append(f"{figure}.{option}")
                continue
            described.add(setting)
            title = f"Answer: {setting.title}" if isinstance(setting, Answer) else setting.title
            lines += _wrapped(f"{figure}.{option}", GEOMETRY.plain(f"{title}: {values_of(setting)}"))
        lines += _wrapped("and, as above:", ", ".join(repeated)) + [""] * bool(options_of(figure))
    return "\n".join(lines)


def _wrapped(name: str, words: str) -> list[str]:
    first, later = f"  {name} ".ljust(_INDENT), " " * _INDENT
    return textwrap.wrap(words, _WIDTH, initial_indent=first, subsequent_indent=later, break_on_hyphens=False)
