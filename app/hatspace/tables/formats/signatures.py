"""A file's format, by its first bytes where they tell, and otherwise by its extension."""

import re
from enum import Enum

from hatspace.errors import InputError

SIGNATURE_BYTES = 16_384


class FileFormat(Enum):
    """The formats that are read."""

    TEXT = "text"
    WORKBOOK = "workbook"
    STATA = "Stata"
    SPSS = "SPSS"
    SPSS_PORTABLE = "SPSS portable"
    SAS = "SAS"
    SAS_TRANSPORT = "SAS transport"
    R = "R"
    ARFF = "ARFF"


_READ = {
    FileFormat.WORKBOOK: rb"PK\x03\x04|\xd0\xcf\x11\xe0",
    FileFormat.STATA: rb"<stata_dta>|[\x66-\x73][\x01\x02]\x01\x00",
    FileFormat.SPSS: rb"\$FL[23]@",
    FileFormat.SPSS_PORTABLE: rb".{40}ASCII SPSS PORT FILE",
    FileFormat.SAS: rb"\x00{12}\xc2\xea\x81\x60",
    FileFormat.SAS_TRANSPORT: rb"HEADER RECORD\*{7}LIB",
    FileFormat.R: rb"RD[XA][23]\n|X\n\x00\x00\x00[\x02\x03]",
    FileFormat.ARFF: rb"(?i)(?:\xef\xbb\xbf)?(?:\s|%[^\n]*+\n)*+@relation",
}
_R_SUFFIXES = ".rda", ".rdata", ".rds"
_EXPORT = "export the table from it as CSV"
_COPY = "copy the table into a spreadsheet, and paste it from there or save it as CSV"
_UNPACK = "unpack it and open the table inside"
# What it is, its first bytes, its extensions, and the advice.
_REFUSED = (
    ("a MATLAB file", rb"MATLAB \d\.\d MAT", ".mat", "write it as CSV with writetable or writematrix"),
    ("a Parquet file", rb"PAR1[\x00-\x1f]", ".parquet", "write it as CSV, as pandas does with to_csv"),
    (
        "an Arrow or Feather file",
        rb"ARROW1\x00|FEA1",
        ".feather",
        "write it as CSV, as pandas does with to_csv",
    ),
    ("a NumPy file", rb"\x93NUMPY", ".npy .npz", "write it as text with numpy.savetxt"),
    ("a Python pickle, which could run code", rb"\x80[\x02-\x05]", ".pkl .pickle", "write it as CSV"),
    ("an HDF5 or netCDF file", rb"\x89HDF|CDF[\x01\x02\x05]", ".h5 .hdf5 .nc", _EXPORT),
    ("an SQLite database", rb"SQLite format 3", ".sqlite", _EXPORT),
    ("an Access database", rb".{4}Standard (?:Jet|ACE)", ".mdb .accdb", _EXPORT),
    ("a dBase file", None, ".dbf", "open it in a spreadsheet program and save it as CSV"),
    ("a Minitab file", None, ".mtw .mpj .mwx .mpx", _EXPORT),
    ("a JMP file", None, ".jmp", _EXPORT),
    ("an EViews file", rb"New MicroTSP", ".wf1 .wf2", _EXPORT),
    (
        "a LaTeX file",
        rb"(?:[^\n]*+\n)*?[ \t]*+\\(?:documentclass|begin\{(?:tabular|longtable|table))",
        "",
        "keep only the table's rows, with a comma for each & and no \\\\, and save them as CSV",
    ),
    (
        "a YAML file",
        rb"%YAML|(?:\s|#[^\n]*+\n|---|\w++:\s)*+- (?:[\[{]|\w++: [^\n]*+\n ++\w++: )",
        ".yaml .yml",
        "convert it to JSON or CSV",
    ),
    ("a gretl file", None, ".gdt .gdtb", _EXPORT),
    ("a jamovi or JASP file", None, ".omv .jasp", _EXPORT),
    ("an Apple Numbers file", None, ".numbers", _EXPORT),
    ("a PDF document", rb"%PDF-", ".pdf", _COPY),
    ("a word processor's document", rb"\{\\rtf", ".doc .docx .odt .rtf .pages", _COPY),
    ("a slide deck", None, ".ppt .pptx .odp .key", _COPY),
    ("a web page", rb"(?i)(?:\xef\xbb\xbf)?\s*<(?:!doctype html|html|table|head|meta)\b", "", _COPY),
    (
        "an XML file",
        rb"(?:\xef\xbb\xbf)?\s*<\?xml",
        "",
        "open it in a spreadsheet program and save it as CSV",
    ),
    ("a picture", rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\x00|MM\x00\*", "", "type its numbers into a table"),
    (
        "a compressed file",
        rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd",
        ".zip .tar",
        _UNPACK,
    ),
)


def format_of(start: bytes, suffix: str) -> FileFormat:
    """The format of a file with this start.

    Raises InputError, naming it, for a known one that is not read.
    """
    found = next(
        (kind for kind, pattern in _READ.items() if re.match(pattern, start, re.DOTALL)), FileFormat.TEXT
    )
    if found is FileFormat.TEXT and suffix in _R_SUFFIXES:
        return FileFormat.R  # They are usually compressed.
    # Many formats are zip or OLE files, as workbooks are. Plain text is read whatever it is called.
    by_suffix = found is FileFormat.WORKBOOK or (found is FileFormat.TEXT and b"\0" in start)
    by_suffix |= suffix in (".yaml", ".yml")  # No one beginning marks YAML.
    for what, pattern, suffixes, advice in _REFUSED:
        if (pattern and re.match(pattern, start, re.DOTALL)) or (by_suffix and suffix in suffixes.split()):
            raise InputError(f"it is {what}, and that format is not read; {advice}")
    return found
