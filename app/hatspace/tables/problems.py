"""A Problem as an error, and its remedies as options of the command line."""

import re

from hatspace.errors import InputError
from hatspace.lesson.table import Problem, Remedy
from hatspace.tables.wording import printable, row_ranges


class TableError(InputError):
    """An error that carries a Problem.

    The message is for the command line; the window shows `problem`, with a button for each remedy.
    """

    def __init__(self, problem: Problem) -> None:
        flags = " or ".join(map(flag, problem.remedies))
        super().__init__(f"{problem.text}; give {flags}" if flags else problem.text)
        self.problem = problem


def problem_of(error: InputError) -> Problem:
    return error.problem if isinstance(error, TableError) else Problem(str(error))


def flag(remedy: Remedy) -> str:
    """The remedy as an option of the command line."""
    name, value = "--" + remedy.option.replace("_", "-"), remedy.value
    if value is True:
        return name
    text = row_ranges(value) if isinstance(value, tuple) else printable(str(value))
    if remedy.option == "decimal":
        text = "point" if value == "." else "comma"
    # argparse takes a word that starts with a hyphen for an option.
    gap = "=" if text.startswith("-") else " "
    return name + gap + (text if re.fullmatch(r"[\w.,+-]+", text) else f'"{text}"')
