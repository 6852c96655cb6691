"""The parts that a schema is built from. Each turns a value into plain JSON data and back.

`decode` trusts its input, which `validation` checks beforehand against the same description.
"""

import math
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

import numpy as np

from hatspace.errors import InputError

Plain = Any
"""What `json.loads` gives. On the way out, a column's numbers stay an array until they are written."""

REQUIRED = object()
_SURROGATE = re.compile("[\ud800-\udfff]")


class Codec(Protocol):
    """The form that one kind of value takes in a file."""

    def encode(self, value: Any) -> Plain: ...

    def decode(self, plain: Plain) -> Any: ...


@dataclass(frozen=True)
class Scalar:
    """A flag, a whole number from `low` to `high`, a finite number or a text."""

    type: type
    low: int | None = None
    high: int | None = None

    def encode(self, value: Any) -> Plain:
        if self.type is str:
            return _SURROGATE.sub("\ufffd", value)
        if self.type is float and not math.isfinite(value):
            raise InputError(f"the lesson holds {value} where a number should be")
        return self.type(value)

    def decode(self, plain: Plain) -> Any:
        return self.type(plain)


FLAG, INTEGER, NUMBER, TEXT = Scalar(bool), Scalar(int), Scalar(float), Scalar(str)


@dataclass(frozen=True)
class Literals:
    """One of a few fixed texts."""

    values: tuple[str, ...]

    def encode(self, value: str) -> Plain:
        return value

    decode = encode


@dataclass(frozen=True)
class Nullable:
    """A value, or `null` for None."""

    item: Codec

    def encode(self, value: Any) -> Plain:
        return None if value is None else self.item.encode(value)

    def decode(self, plain: Plain) -> Any:
        return None if plain is None else self.item.decode(plain)


@dataclass(frozen=True)
class ListOf:
    """An array of up to `most` like items, held as a tuple or a frozenset."""

    item: Codec
    most: int | None = None
    type: type = tuple

    def encode(self, value: Iterable[Any]) -> Plain:
        return list(map(self.item.encode, sorted(value) if self.type is frozenset else value))

    def decode(self, plain: Plain) -> Any:
        return self.type(map(self.item.decode, plain))


class TupleOf:
    """An array with one item of each kind."""

    def __init__(self, *items: Codec) -> None:
        self.items = items

    def encode(self, value: Iterable[Any]) -> Plain:
        return [item.encode(part) for item, part in zip(self.items, value, strict=True)]

    def decode(self, plain: Plain) -> Any:
        return tuple([item.decode(part) for item, part in zip(self.items, plain, strict=True)])


@dataclass(frozen=True)
class DictOf:
    """An object with any keys and like values."""

    item: Codec

    def encode(self, value: dict[str, Any]) -> Plain:
        return {name: self.item.encode(part) for name, part in value.items()}

    def decode(self, plain: Plain) -> Any:
        return {name: self.item.decode(part) for name, part in plain.items()}


class Key(NamedTuple):
    """A key of a JSON object. Its default is plain data: the key is left out when it would hold that."""

    name: str
    codec: Codec
    default: Plain = REQUIRED


class Record:
    """An object with fixed keys, each for one attribute of a class.

    The `unbound` keys may be present too. Whoever uses the record reads and writes those.
    """

    def __init__(self, type: type, /, *unbound: Key, **attributes: Key) -> None:
        self.type, self.attributes = type, attributes
        self.keys = *attributes.values(), *unbound
        self._decoders = {key.name: (attribute, key.codec.decode) for attribute, key in attributes.items()}
        self._defaults = {
            attribute: key.codec.decode(key.default)
            for attribute, key in attributes.items()
            if key.default is not REQUIRED
        }

    def encode(self, value: Any) -> Plain:
        record = {}
        for attribute, key in self.attributes.items():
            plain = key.codec.encode(getattr(value, attribute))
            if isinstance(plain, np.ndarray) or plain != key.default:
                record[key.name] = plain
        return record

    def decode(self, plain: Plain) -> Any:
        values = self._defaults.copy()
        for name, part in plain.items():
            if name in self._decoders:
                attribute, decode = self._decoders[name]
                values[attribute] = decode(part)
        return self.type(**values)


@dataclass(frozen=True)
class OneOf:
    """Any of several kinds of value. A value picks its own by type; for plain data, `choose` does."""

    choices: tuple[Scalar | ListOf | Record, ...]
    choose: Callable[[Plain], Codec | None]
    refusal: str
    """The message for plain data that is none of them."""

    def encode(self, value: Any) -> Plain:
        value = value.item() if isinstance(value, np.generic) else value
        return next(each for each in self.choices if isinstance(value, each.type)).encode(value)

    def decode(self, plain: Plain) -> Any:
        chosen = self.choose(plain)
        assert chosen
        return chosen.decode(plain)


def _unchanged(value: Any) -> Any:
    return value


@dataclass(frozen=True)
class Converted:
    """Plain data of the given form, with conversions of its own. Without any, it passes through as it is."""

    form: Codec
    encoder: Callable[[Any], Plain] = _unchanged
    decoder: Callable[[Plain], Any] = _unchanged

    def encode(self, value: Any) -> Plain:
        return self.encoder(value)

    def decode(self, plain: Plain) -> Any:
        return self.decoder(plain)
