import json
import re
import subprocess
import sys
from dataclasses import fields, is_dataclass
from pathlib import Path

import pytest

from hatspace.lesson.format import schema
from hatspace.lesson.format.codecs import Record
from hatspace.lesson.format.file import dumps
from hatspace.lesson.lesson import Click
from support.lessons import sample_lesson

RECORDS = {name: each for name, each in vars(schema).items() if isinstance(each, Record)}
WRITTEN_APART = {"_PANEL": ["framing"], "_STEP": ["clicks"], "_CLICK": ["scene"], "PAGE": ["parts", "pdf"]}

WITHOUT_PYDANTIC = """
import json, sys
sys.modules["pydantic"] = sys.modules["pydantic_core"] = None
from hatspace.lesson.format.document import decode_document
print(decode_document(json.loads(sys.stdin.buffer.read())).lesson.steps[4].scene.data.y_name)
"""


@pytest.mark.parametrize("name", [name for name, each in RECORDS.items() if each.attributes])
def test_no_attribute_goes_unsaved(name):
    kind = Click if name == "_CLICK" else RECORDS[name].type
    names = {field.name for field in fields(kind)} if is_dataclass(kind) else set(kind._fields)
    assert names <= {*RECORDS[name].attributes, *WRITTEN_APART.get(name, ())}


def test_the_manual_names_every_key():
    manual = (Path(__file__).parents[2] / "docs" / "lesson-format.md").read_text("utf-8")
    keys = {key.name for record in RECORDS.values() for key in record.keys}
    assert keys <= set(re.findall(r"\w+", " ".join(re.findall(r"`[^`\n]+`", manual))))


def test_a_valid_file_is_decoded_without_pydantic():
    command = [sys.executable, "-X", "utf8", "-c", WITHOUT_PYDANTIC]
    done = subprocess.run(command, input=dumps(sample_lesson()), capture_output=True, encoding="utf-8")
    assert done.stdout == "2·rent\n", done.stderr


def test_a_file_follows_the_schema_and_not_the_class():
    class Renamed:
        def __init__(self, gradient, height=99):
            self.gradient, self.height = gradient, height

    slope, intercept = RECORDS["_LINE"].keys
    record = Record(Renamed, gradient=slope, height=intercept._replace(default=0))
    assert json.dumps(record.encode(Renamed(2))) == '{"slope": 2.0, "intercept": 99.0}'
    assert vars(record.decode({"slope": 2})) == {"gradient": 2, "height": 0}
