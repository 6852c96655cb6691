"""The arguments of every command that reads a table."""

import argparse
import re
from pathlib import Path

from hatspace.errors import InputError
from hatspace.lesson.fitting import check_levels
from hatspace.lesson.scene import Model, Scene
from hatspace.maths.terms import LINES
from hatspace.tables.choose import choose_columns
from hatspace.tables.options import (
    ALL_TABLES,
    DATE_ORDERS,
    KEEP,
    MAX_LINES_PER_ROW,
    SKIP,
    ReadOptions,
    parse_rows,
)
from hatspace.tables.reader import read_file

_DECIMAL_MARKS = {".": ".", ",": ",", "point": ".", "dot": ".", "comma": ","}


def add_table_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("reading a table").add_argument
    add(
        "--x",
        action="append",
        default=[],
        metavar="COL",
        help="a header or a number from 1, of numbers or text; repeatable",
    )
    add("--y", metavar="COL", help="the column to predict")
    add("--label", metavar="COL", help="the column that names the points")
    add("--group", metavar="COL", help="the column that puts the points into groups")
    add("--lines", choices=LINES, help="what the groups are fitted with (default parallel)")
    add("--weights", metavar="COL", help="the column of weights, which are precisions")
    add(
        "--log",
        action="append",
        default=[],
        metavar="COL",
        help="fit the natural log of y or an x; repeatable",
    )
    add("--sheet", help="a workbook's sheet, by name or by number from 1")
    add("--decimal", choices=_DECIMAL_MARKS, metavar="MARK", help="the decimal mark: point (.) or comma (,)")
    add("--dates", choices=DATE_ORDERS, help="the order of day, month and year in dates such as 01/02/2024")
    add("--missing", action="append", default=[], metavar="TEXT", help="a mark for no value; repeatable")
    add("--skip-text", action="store_true", help="treat all text among numbers as missing")
    add("--header", type=int, metavar="ROW", help="the row that holds the column names; 0 for none")
    add(
        "--table",
        dest="table_number",
        type=_table_number,
        metavar="K",
        help="one of several tables in the file, from 1; or all",
    )
    add("--encoding", metavar="NAME", help="of the file's text, such as utf-8, cp1252 or cp1253")
    add(
        "--keep-value",
        action="append",
        default=[],
        metavar="NUMBER",
        help="it is data, not a code; repeatable",
    )
    add(
        "--skip-rows",
        action="append",
        default=[],
        metavar="ROWS",
        help="rows that are not data, such as 2,6-9",
    )
    add("--keep-rows", action="append", default=[], metavar="ROWS", help="rows that only look like summaries")
    add("--hidden", choices=(SKIP, KEEP), help="the rows that a sheet hides or filters out")
    add(
        "--uncalculated",
        choices=(SKIP, KEEP),
        help="what a sheet stores for formulas that were never calculated",
    )
    add("--flagged", choices=(SKIP, KEEP), help="numbers with a flag, such as 10.2* or 49.1 p")
    lines = range(1, MAX_LINES_PER_ROW + 1)
    add(
        "--lines-per-row",
        type=int,
        choices=lines,
        metavar="N",
        help="for records that run over several lines",
    )


def _table_number(text: str) -> int | str:
    if text != ALL_TABLES and not re.fullmatch(r"[1-9]\d{0,6}", text):
        raise argparse.ArgumentTypeError(f"it must be a number from 1, or {ALL_TABLES}")
    return text if text == ALL_TABLES else int(text)


def read_options(args: argparse.Namespace) -> ReadOptions:
    return ReadOptions(
        sheet=args.sheet,
        decimal=_DECIMAL_MARKS.get(args.decimal),
        missing=tuple(args.missing),
        dates=args.dates,
        header=args.header,
        skip_text=args.skip_text,
        table=args.table_number,
        encoding=args.encoding,
        keep_value=tuple(args.keep_value),
        skip_rows=parse_rows(",".join(args.skip_rows)),
        keep_rows=parse_rows(",".join(args.keep_rows)),
        hidden=args.hidden,
        uncalculated=args.uncalculated,
        flagged=args.flagged,
        lines_per_row=args.lines_per_row,
    )


def has_table_arguments(args: argparse.Namespace) -> bool:
    chosen = args.x, args.y, args.label, args.group, args.lines, args.weights, args.log
    return any(chosen) or read_options(args) != ReadOptions()


def load_table(path: str | Path, args: argparse.Namespace) -> Scene:
    """The table at `path`, read as the arguments say, with the columns and the lines that they choose."""
    if args.lines and args.group is None:
        raise InputError("--lines needs --group")
    table = read_file(path, read_options(args))
    data = choose_columns(table, args.x, args.y, args.label, args.group, args.weights, args.log, args.missing)
    model = Model(lines=args.lines or Model.lines)
    check_levels(data, model)
    if not args.log:
        return Scene(data, model)
    from hatspace.figures.shared.linked_layers import with_original_axes

    return with_original_axes(Scene(data, model))
