"""The arguments of every command that reads a table."""

import argparse
from pathlib import Path

from hatspace.lesson.data import Data
from hatspace.tables.choose import choose_columns
from hatspace.tables.options import DATE_ORDERS, ReadOptions
from hatspace.tables.reader import read_file

_DECIMAL_MARKS = {".": ".", ",": ",", "point": ".", "dot": ".", "comma": ","}


def add_table_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("reading a table").add_argument
    add("--x", action="append", default=[], metavar="COL", help="a header or a number from 1; repeatable")
    add("--y", metavar="COL", help="the column to predict")
    add("--label", metavar="COL", help="the column that names the points")
    add("--sheet", help="a workbook's sheet, by name or by number from 1")
    add("--decimal", choices=_DECIMAL_MARKS, metavar="MARK", help="the decimal mark: point (.) or comma (,)")
    add("--dates", choices=DATE_ORDERS, help="the order of day, month and year in dates such as 01/02/2024")
    add("--missing", action="append", default=[], metavar="TEXT", help="a mark for no value; repeatable")
    add("--skip-text", action="store_true", help="treat all text among numbers as missing")
    add("--header", type=int, metavar="ROW", help="the row that holds the column names; 0 for none")


def read_options(args: argparse.Namespace) -> ReadOptions:
    return ReadOptions(
        sheet=args.sheet,
        decimal=_DECIMAL_MARKS.get(args.decimal),
        missing=tuple(args.missing),
        dates=args.dates,
        header=args.header,
        skip_text=args.skip_text,
    )


def load_table(path: str | Path, args: argparse.Namespace) -> Data:
    return choose_columns(read_file(path, read_options(args)), args.x, args.y, args.label)
