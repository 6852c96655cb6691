"""`hatspace fit`: the least-squares fit of a table."""

import argparse
import json
from pathlib import Path

from hatspace.api.summary import Summary
from hatspace.cli.table_options import add_table_arguments, load_table
from hatspace.tables.wording import printable, rows_named


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "table",
        type=Path,
        metavar="TABLE",
        help="a text table, a workbook, or a Stata, SPSS, SAS, R or JSON file",
    )
    add_table_arguments(parser)
    parser.add_argument(
        "--degree", type=int, default=1, metavar="D", help="of a polynomial in one x (default 1)"
    )
    parser.add_argument("--no-intercept", action="store_true", help="fit through the origin")
    parser.add_argument(
        "--json", action="store_true", help="print JSON, with fitted values, residuals and leverage"
    )


def run(args: argparse.Namespace) -> None:
    scene = load_table(args.table, args)
    data = scene.data
    notes = list(data.table.notes)
    if dropped := [data.table.file_row(row) for row in data.dropped().tolist()]:
        notes.append(f"Missing values: {rows_named(dropped)}.")
    chosen = [data.table.columns[index] for index in (data.y_column, *data.x_columns)]
    notes += [f"{column.name}: {printable(column.description)}." for column in chosen if column.description]
    summary = Summary(
        data, notes, lines=scene.model.lines, degree=args.degree, intercept=not args.no_intercept
    )
    print(json.dumps(summary.record(), allow_nan=False) if args.json else summary)
