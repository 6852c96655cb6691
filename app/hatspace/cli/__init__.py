"""The `hatspace` command. Each form is a module with `add_arguments` and `run`, imported only when used."""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from hatspace.errors import InputError

SUBCOMMANDS = {
    "fit": "print the least-squares fit of a table",
    "export": "save pictures, decks and video without a window",
    "simulate": "print a bias-variance experiment",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


def main(argv: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if argv is None else argv)
    if arguments and arguments[0] in SUBCOMMANDS:
        name = arguments.pop(0)
        parser = _Parser(prog=f"hatspace {name}", description=SUBCOMMANDS[name])
    else:
        name = "window"
        others = "\n".join(f"  hatspace {other:<16} {purpose}" for other, purpose in SUBCOMMANDS.items())
        parser = _Parser(
            prog="hatspace",
            description="Teach least squares live.",
            epilog=f"other commands:\n{others}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
    command = import_module(f"hatspace.cli.{name.replace('-', '_')}")
    command.add_arguments(parser)
    try:
        command.run(parser.parse_args(arguments))
    except InputError as error:
        print("hatspace:", " ".join(str(error).splitlines()), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0
