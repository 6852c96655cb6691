"""The `hatspace` command. Each subcommand is a module with `add_arguments` and `run`, imported on use."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from hatspace.errors import InputError

SUBCOMMANDS = {
    "fit": "print the least-squares fit of a table",
    "export": "save pictures, decks and video without a window",
    "simulate": "print a bias-variance experiment",
    "lessons": "list the built-in lessons",
    "install-desktop": "add Hatspace to the menu of a Linux desktop",
}


class _ArgumentParser(argparse.ArgumentParser):
    """A parser that raises InputError, so that a wrong argument is reported like any other."""

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")

    def format_help(self) -> str:
        from hatspace.cli.set_option import options_help

        return super().format_help() + ("" if self.get_default("set") is None else options_help())


def main(argv: Sequence[str] | None = None) -> int:
    """Runs the command that the arguments name, and returns its exit code."""
    arguments = list(sys.argv[1:] if argv is None else argv)
    if arguments and arguments[0] in SUBCOMMANDS:
        name = arguments.pop(0)
        parser = _ArgumentParser(prog=f"hatspace {name}", description=SUBCOMMANDS[name])
    else:
        name = "window"
        others = "\n".join(f"  hatspace {other:<16} {purpose}" for other, purpose in SUBCOMMANDS.items())
        parser = _ArgumentParser(
            prog="hatspace",
            description="Teach least squares live.",
            epilog=f"other commands:\n{others}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # The console may lack a letter of a name.
    try:
        command = import_module(f"hatspace.cli.{name.replace('-', '_')}")
        command.add_arguments(parser)
        command.run(parser.parse_args(arguments))
        sys.stdout.flush()
    except InputError as error:
        print("hatspace:", " ".join(str(error).splitlines()), file=sys.stderr)
        return 2
    except ImportError as error:
        advice = "`python3 run.py` installs what is missing on Debian and Ubuntu"
        print(f"hatspace: a library cannot be loaded ({error}); {advice}", file=sys.stderr)
        return 2
    except BrokenPipeError:
        # The reader, such as `head`, has seen enough. Python would flush again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return 130
    return 0
