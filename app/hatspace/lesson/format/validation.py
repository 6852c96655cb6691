"""Checks plain records against the schema with pydantic, and says in one line what is wrong."""

from functools import cache
from typing import Any

from pydantic_core import SchemaValidator, ValidationError, core_schema

from hatspace.errors import InputError
from hatspace.lesson.format import codecs
from hatspace.lesson.format.codecs import Codec, Plain
from hatspace.lesson.format.schema import LESSON

_TAG = "\0"
"""Marks the steps of a fault's path that are the choices of a `OneOf`, and no keys of the file."""
_MESSAGES = {
    "extra_forbidden": "there is no such field",
    "dict_type": "input should be an object",
    "list_type": "input should be a valid array",
    "tuple_type": "input should be a valid array",
}


def validate(record: Plain) -> None:
    """Raises InputError unless this record of the current version has the form that the schema gives."""
    try:
        _validator().validate_python(record)
    except ValidationError as error:
        raise InputError(_explained(error)) from None


@cache
def _validator() -> SchemaValidator:
    return SchemaValidator(_pydantic_schema(LESSON))


def _pydantic_schema(codec: Codec) -> Any:
    match codec:
        case codecs.Scalar():
            return {
                bool: core_schema.bool_schema(strict=True),
                int: core_schema.int_schema(strict=True, ge=codec.low, le=codec.high),
                float: core_schema.float_schema(strict=True, allow_inf_nan=False),
                str: core_schema.str_schema(strict=True),
            }[codec.type]
        case codecs.Literals():
            return core_schema.literal_schema(list(codec.values))
        case codecs.Nullable():
            return core_schema.nullable_schema(_pydantic_schema(codec.item))
        case codecs.ListOf():
            item = _pydantic_schema(codec.item)
            return core_schema.list_schema(item, max_length=codec.most, fail_fast=True, strict=True)
        case codecs.TupleOf():
            return core_schema.tuple_schema(list(map(_pydantic_schema, codec.items)))
        case codecs.DictOf():
            return core_schema.dict_schema(values_schema=_pydantic_schema(codec.item))
        case codecs.Record():
            fields = {
                name: core_schema.typed_dict_field(
                    _pydantic_schema(item), required=default is codecs.REQUIRED
                )
                for name, item, default in codec.keys
            }
            return core_schema.typed_dict_schema(fields, extra_behavior="forbid")
        case codecs.OneOf():
            choices = {f"{_TAG}{id(each)}": _pydantic_schema(each) for each in codec.choices}
            return core_schema.tagged_union_schema(
                choices,
                lambda plain: f"{_TAG}{id(codec.choose(plain))}",
                custom_error_type="no_such_form",
                custom_error_message=codec.refusal,
            )
        case codecs.Converted():
            return _pydantic_schema(codec.form)
    raise TypeError(codec)


def _explained(error: ValidationError) -> str:
    fault = error.errors(include_url=False, include_input=False)[0]
    place = [part for part in fault["loc"] if not str(part).startswith(_TAG)]
    step = ""
    if len(place) > 2 and place[0] == "steps":
        step, place = f"step {int(place[1]) + 1}: ", place[2:]
    path = "".join(
        f"[{part}]" if isinstance(part, int) else f".{part!r:.42}".replace("'", "") for part in place
    )
    message = _MESSAGES.get(fault["type"], fault["msg"])
    return f"{step}{path[1:]}: {message[0].lower()}{message[1:]}"
