"""The data frames, matrices and time series of an R file. Nothing in it is run."""

import bz2
import gzip
import io
import lzma
import warnings
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from hatspace.errors import InputError
from hatspace.tables.options import MAX_BYTES, ReadOptions, check_bytes
from hatspace.tables.source import Frames, TypedField

_OPENERS: dict[bytes, Callable[..., Any]] = {b"\x1f\x8b": gzip.open, b"BZ": bz2.open, b"\xfd7": lzma.open}
Attributes = Mapping[str, Any]


class _DataFrame(list[TypedField]):
    """A table among the file's objects."""


def r_frames(path: Path, options: ReadOptions) -> Frames:
    try:
        import rdata
    except ImportError:
        raise InputError(
            "R files need the rdata package; run `pip install rdata` in Hatspace's environment, "
            "or save the table from R with write.csv"
        ) from None
    try:
        data = _unpacked(path)
        read = rdata.read_rda if data.startswith(b"RD") else rdata.read_rds
        # The library warns of each class that it leaves as a plain vector.
        with warnings.catch_warnings(action="ignore"):
            found = read(io.BytesIO(data), constructor_dict=_CLASSES, default_encoding=options.encoding)
        objects = found if isinstance(found, dict) else {path.stem: found}
        return _frames({str(name): value for name, value in objects.items()}, path.stem)
    except InputError:
        raise
    except Exception as error:  # A damaged file fails anywhere in the library, and in any way.
        raise InputError(f"the R file is damaged, or holds what cannot be read ({error!r:.100})") from None


def _unpacked(path: Path) -> bytes:
    with path.open("rb") as stream:
        opener = _OPENERS.get(stream.read(2), open)
    with opener(path, "rb") as stream:
        data: bytes = stream.read(MAX_BYTES + 1)
    check_bytes(len(data), "the unpacked file")
    return data


def _frames(objects: dict[str, Any], stem: str) -> Frames:
    """The tables among a file's objects. Loose vectors of one length make a table too."""
    tables = {
        name: _matrix(value) if getattr(value, "ndim", 0) == 2 else value for name, value in objects.items()
    }
    frames: dict[str, list[TypedField]] = {
        name: each for name, each in tables.items() if isinstance(each, _DataFrame)
    }
    vectors = [_field(name, value) for name, value in objects.items() if getattr(value, "ndim", 0) == 1]
    if not frames and len({len(field.values) for field in vectors}) == 1:
        return {stem: vectors}
    return frames


def _plain(vector: Any) -> Any:
    """An array with NaN or None for R's NA."""
    if np.ma.isMaskedArray(vector):
        return np.ma.filled(vector.astype(float), np.nan)
    vector = np.asarray(vector)
    return vector.astype(float) if vector.dtype.kind == "b" else vector


def _field(name: str, vector: Any) -> TypedField:
    return replace(vector, name=name) if isinstance(vector, TypedField) else TypedField(name, _plain(vector))


def _matrix(matrix: Any) -> _DataFrame:
    axis = getattr(matrix, "dims", ("", ""))[1]
    names = matrix.coords[axis].values if axis in getattr(matrix, "coords", ()) else [""] * matrix.shape[1]
    return _DataFrame(
        TypedField(str(name), values) for name, values in zip(names, _plain(matrix).T, strict=True)
    )


def _data_frame(columns: Mapping[str, Any], attributes: Attributes) -> _DataFrame:
    frame = _DataFrame()
    for name, column in columns.items():
        if isinstance(column, _DataFrame):
            frame.append(replace(column[-1], name=str(name)))
        elif isinstance(column, TypedField) or getattr(column, "ndim", 0) == 1:
            frame.append(_field(str(name), column))
    row_names = np.asarray(attributes["row.names"])
    if row_names.dtype.kind in "UO":
        frame.insert(0, TypedField("row", row_names, row_names=True))
    return frame


def _factor(codes: Any, attributes: Attributes) -> TypedField:
    levels = np.array([None, *map(str, attributes["levels"])], object)
    return TypedField("", levels[np.nan_to_num(_plain(codes)).astype(int).clip(0)])


def _datetimes(seconds_in_unit: int) -> Callable[[Any, Attributes], TypedField]:
    def convert(counts: Any, attributes: Attributes) -> TypedField:
        microseconds = _plain(counts) * (seconds_in_unit * 1e6)
        known = np.abs(microseconds) < 2**62
        moments = np.where(known, np.rint(microseconds), 0).astype(np.int64).astype("M8[us]")
        return TypedField("", np.where(known, moments, np.datetime64("NaT", "us")))

    return convert


def _labelled(vector: Any, attributes: Attributes) -> TypedField:
    """A variable that came to R from SPSS or Stata, with its labels and declared missing values."""
    values = _plain(vector)
    if values.dtype.kind in "if":
        low, high = _plain(attributes.get("na_range", (np.inf, np.inf)))
        declared = np.isin(values, _plain(attributes.get("na_values", ()))) | (
            (low <= values) & (values <= high)
        )
        values = np.where(declared, np.nan, values)
    return TypedField("", values, str(next(iter(attributes.get("label", ())), "")))


def _time_series(values: Any, attributes: Attributes) -> _DataFrame:
    start, _, frequency = attributes["tsp"]
    series = _matrix(values) if values.ndim == 2 else [TypedField("value", _plain(values))]
    return _DataFrame([TypedField("time", start + np.arange(len(values)) / frequency), *series])


_CLASSES: dict[str | bytes, Callable[[Any, Any], Any]] = {
    "data.frame": _data_frame,
    "factor": _factor,
    "Date": _datetimes(86_400),
    "POSIXct": _datetimes(1),
    "haven_labelled": _labelled,
    "labelled": _labelled,
    "ts": _time_series,
}
