"""Stata, SPSS and SAS files. The library makes their declared missing values missing."""

from pathlib import Path

import pyreadstat

from hatspace.errors import InputError
from hatspace.lesson.table import MAX_ROWS
from hatspace.tables.formats.signatures import FileFormat
from hatspace.tables.options import ReadOptions, check_size
from hatspace.tables.source import Frames, TypedField

_READERS = {
    FileFormat.STATA: "read_dta",
    FileFormat.SPSS: "read_sav",
    FileFormat.SPSS_PORTABLE: "read_por",
    FileFormat.SAS: "read_sas7bdat",
    FileFormat.SAS_TRANSPORT: "read_xport",
}


def statistical_frames(path: Path, kind: FileFormat, options: ReadOptions) -> Frames:
    read = getattr(pyreadstat, _READERS[kind])
    encoding = (
        {"encoding": options.encoding} if options.encoding and kind is not FileFormat.SPSS_PORTABLE else {}
    )
    try:
        _, about = read(path, metadataonly=True, output_format="dict", **encoding)
        check_size(about.number_rows or 0, about.number_columns)
        columns, about = read(path, row_limit=MAX_ROWS + 1, output_format="dict", **encoding)
    except InputError:
        raise
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, ValueError, OverflowError) as error:
        raise InputError(f"the {kind.value} file is damaged, or is in another encoding ({error})") from None
    descriptions, labels = about.column_names_to_labels, about.variable_value_labels
    fields = []
    for name, values in columns.items():
        # Labels that only explain the codes for missing values add nothing.
        used = labels[name] if name in labels and not labels[name].keys().isdisjoint(values) else {}
        fields.append(TypedField(name or "", values, descriptions.get(name) or "", used))
    return {path.stem: fields}
