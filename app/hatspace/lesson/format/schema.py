"""Every key of a lesson file, with its form, its default and the attribute that it fills.

The quoted names and the defaults are the format: to change one, add a migration. The attributes are the
program's, and may be renamed. docs/lesson-format.md says what each key means.

A `Converted` with no functions is left to `document`, which shares tables, columns and data between steps.
"""

from dataclasses import replace
from functools import partial
from urllib.parse import quote, unquote

from hatspace.errors import InputError
from hatspace.lesson.annotations import MAX_CALLOUTS, MAX_STROKE_POINTS, MAX_STROKES, Callout, InkStroke, Pin
from hatspace.lesson.data import Data
from hatspace.lesson.derivation import Derivation, Transform
from hatspace.lesson.experiment import Experiment
from hatspace.lesson.format.checks import MAX_CLICKS, MAX_STEPS
from hatspace.lesson.format.codecs import (
    FLAG,
    INTEGER,
    NUMBER,
    TEXT,
    Codec,
    Converted,
    DictOf,
    Key,
    ListOf,
    Literals,
    Nullable,
    OneOf,
    Plain,
    Record,
    Scalar,
    TupleOf,
)
from hatspace.lesson.format.scene_changes import SceneChanges
from hatspace.lesson.lesson import Click, Lesson, RecoveryIndex, Step
from hatspace.lesson.pages import MAX_PAGES, Fingerprint, Page, Pdf
from hatspace.lesson.scene import (
    AxisRanges,
    Bounds,
    Camera,
    FixedExtents,
    KeptLearners,
    Line,
    Model,
    Panel,
    SampleEdits,
    Scene,
)
from hatspace.lesson.table import MAX_LEVELS, MAX_ROWS, Column, Problem, Remedy, Table
from hatspace.maths.terms import LINES

_MAX_COLUMNS = 20_000

_NUMBERS, _INTEGERS = ListOf(NUMBER), ListOf(INTEGER)
_ROWS = ListOf(INTEGER, type=frozenset)
_CELLS = ListOf(TupleOf(INTEGER, INTEGER, NUMBER))
_SCALARS: dict[type, Codec] = {bool: FLAG, int: INTEGER, float: NUMBER, str: TEXT}

# Tables

_REMEDY = Record(
    Remedy,
    title=Key("title", TEXT),
    option=Key("option", TEXT),
    value=Key(
        "value",
        OneOf(
            (FLAG, INTEGER, TEXT, _INTEGERS),
            lambda plain: _INTEGERS if isinstance(plain, list) else _SCALARS.get(type(plain)),
            "input should be a flag, an integer, a text or an array of integers",
        ),
    ),
)
_PROBLEM = Record(
    Problem,
    text=Key("text", TEXT),
    remedies=Key("remedies", ListOf(_REMEDY), []),
    row=Key("row", Nullable(INTEGER), None),
)
_TRANSFORM = Record(
    Transform,
    kind=Key("kind", Literals(("log", "standard", "linear"))),
    scale=Key("scale", NUMBER, 1),
    shift=Key("shift", NUMBER, 0),
)
DERIVATION = Record(
    Derivation,
    original=Key("original", TEXT),
    transforms=Key("transforms", ListOf(_TRANSFORM)),
)
_TEXTS = ListOf(TEXT, MAX_ROWS)
COLUMN = Record(
    Column,
    name=Key("name", TEXT),
    texts=Key("texts", Nullable(Converted(_TEXTS, _TEXTS.encode)), None),
    problem=Key("problem", Nullable(_PROBLEM), None),
    row_names=Key("row_names", FLAG, False),
    time=Key("time", FLAG, False),
    description=Key("description", TEXT, ""),
    derivation=Key("derivation", Nullable(DERIVATION), None),
    levels=Key("levels", ListOf(TEXT, MAX_LEVELS), []),
    values=Key("values", Converted(ListOf(Nullable(NUMBER), MAX_ROWS)), []),
)
_SAME_AS = Record(dict, Key("same_as", TupleOf(INTEGER, INTEGER)))


def _column_form(plain: Plain) -> Codec | None:
    if not isinstance(plain, dict):
        return COLUMN
    if "same_as" in plain:
        return _SAME_AS if len(plain) == 1 else None
    return COLUMN if "name" in plain and ("values" in plain or plain.get("texts") is not None) else None


_ANY_COLUMN = OneOf(
    (COLUMN, _SAME_AS), _column_form, "a column needs either a name with values or texts, or same_as alone"
)
_FILE_ROW = Scalar(int, 0, 2**31)
TABLE = Record(
    Table,
    source=Key("source", TEXT, ""),
    notes=Key("notes", ListOf(TEXT), []),
    sheet=Key("sheet", TEXT, ""),
    mixture=Key("mixture", Nullable(Scalar(int, 0, 10**20)), None),
    file_rows=Key("file_rows", Nullable(Converted(ListOf(TupleOf(_FILE_ROW, _FILE_ROW), MAX_ROWS))), None),
    columns=Key("columns", Converted(ListOf(_ANY_COLUMN, _MAX_COLUMNS))),
)

# Pages and pictures

_FINGERPRINT = TupleOf(TEXT, TEXT, TEXT)
PDF = Record(
    Pdf,
    name=Key("name", TEXT),
    digest=Key("id", TEXT),
    fingerprints=Key(
        "fingerprints", ListOf(Converted(_FINGERPRINT, _FINGERPRINT.encode, Fingerprint._make), MAX_PAGES)
    ),
)
PAGE = Record(
    Page,
    Key("parts", _INTEGERS),
    Key("pdf", INTEGER, None),
    number=Key("number", INTEGER, 0),
    width=Key("width", NUMBER),
    height=Key("height", NUMBER),
    paper=Key("paper", Literals(("white", "light", "dark", "any")), "white"),
    is_dark=Key("dark", FLAG, False),
    heading=Key("heading", TEXT, ""),
    text=Key("text", TEXT, ""),
)
_ATTACHMENT = Record(dict, Key("sha256", TEXT), Key("data", TEXT, None))


class _PageOption(Record):
    """A page as an option. `attachments` exchanges the page for its index, and back."""

    def encode(self, value: Page) -> Plain:
        return {"attached": value}

    def decode(self, plain: Plain) -> Page:
        page: Page = plain["attached"]
        return page


_PAGE_OPTION = _PageOption(Page, Key("attached", INTEGER))

# Panels

_KEPT_LEARNERS = Record(KeptLearners, learners=Key("learners", ListOf(TupleOf(TEXT, NUMBER))))
_SAMPLE_EDITS = Record(
    SampleEdits,
    mixture=Key("mixture", INTEGER),
    each=Key("each", INTEGER),
    seed=Key("seed", INTEGER),
    cells=Key("cells", _CELLS, []),
    removed=Key("removed", _ROWS, []),
)


def _option_form(plain: Plain) -> Codec | None:
    if isinstance(plain, dict):
        if "attached" in plain:
            return _PAGE_OPTION
        return _KEPT_LEARNERS if "learners" in plain else _SAMPLE_EDITS
    return _NUMBERS if isinstance(plain, list) else _SCALARS.get(type(plain))


_OPTIONS = DictOf(
    OneOf(
        (FLAG, INTEGER, NUMBER, TEXT, _NUMBERS, _KEPT_LEARNERS, _SAMPLE_EDITS, _PAGE_OPTION),
        _option_form,
        "input should not be null",
    )
)
_AXIS_RANGES = Record(
    AxisRanges,
    x1_low=Key("x1_low", NUMBER),
    x1_high=Key("x1_high", NUMBER),
    x2_low=Key("x2_low", NUMBER),
    x2_high=Key("x2_high", NUMBER),
    y_low=Key("y_low", NUMBER),
    y_high=Key("y_high", NUMBER),
)
_FIXED_EXTENTS = Record(
    FixedExtents,
    first_factor=Key("first_factor", NUMBER, 1),
    second_factor=Key("second_factor", NUMBER, 1),
    tilt=Key("tilt", NUMBER, 0),
    side=Key("side", NUMBER, 1),
    centre_1=Key("centre_1", NUMBER, 0),
    centre_2=Key("centre_2", NUMBER, 0),
    radius=Key("radius", NUMBER, 0),
    reach=Key("reach", NUMBER, 0),
    height=Key("height", NUMBER, 0),
    home_azimuth=Key("home_azimuth", NUMBER, 15),
    home_elevation=Key("home_elevation", NUMBER, 25),
    sphere_1=Key("sphere_1", NUMBER, 0),
    sphere_2=Key("sphere_2", NUMBER, 0),
    sphere_3=Key("sphere_3", NUMBER, 0),
    sphere_radius=Key("sphere_radius", NUMBER, 0),
    turn=Key("turn", NUMBER, 0),
    upright_elevation=Key("upright_elevation", NUMBER, 24),
    depth=Key("depth", NUMBER, 1),
    window=Key("window", NUMBER, 0),
    left=Key("left", NUMBER, -0.4),
    right=Key("right", NUMBER, 1.4),
    bottom=Key("bottom", NUMBER, -0.6),
    top=Key("top", NUMBER, 1.15),
)


def _box_form(plain: Plain) -> Codec | None:
    if not isinstance(plain, dict):
        return None
    return _AXIS_RANGES if any(key.name in plain for key in _AXIS_RANGES.keys) else _FIXED_EXTENTS


_BOX = OneOf((_AXIS_RANGES, _FIXED_EXTENTS), _box_form, "input should be an object")
_FRAMING = Key("framing", _OPTIONS, {})
_BOUNDS = Record(
    Bounds,
    _FRAMING,
    left=Key("left", NUMBER),
    right=Key("right", NUMBER),
    bottom=Key("bottom", NUMBER),
    top=Key("top", NUMBER),
)
_CAMERA = Record(
    Camera,
    _FRAMING,
    azimuth=Key("azimuth", NUMBER),
    elevation=Key("elevation", NUMBER),
    length=Key("length", NUMBER, 1),
    zoom=Key("zoom", NUMBER, 1),
    heading=Key("heading", NUMBER, 0),
    box=Key("box", Nullable(_BOX), None),
)


def _view_form(plain: Plain) -> Codec | None:
    if not isinstance(plain, dict):
        return None
    return _CAMERA if "azimuth" in plain or "elevation" in plain else _BOUNDS


class _PanelRecord(Record):
    """A panel, whose `framing` is written inside its view."""

    def encode(self, value: Panel) -> Plain:
        record = super().encode(value)
        if value.framing and "view" in record:
            record["view"]["framing"] = _OPTIONS.encode(value.framing)
        return record

    def decode(self, plain: Plain) -> Panel:
        panel: Panel = super().decode(plain)
        framing = (plain.get("view") or {}).get("framing")
        return replace(panel, framing=_OPTIONS.decode(framing)) if framing else panel


_PANEL = _PanelRecord(
    Panel,
    figure=Key("figure", TEXT),
    options=Key("options", _OPTIONS, {}),
    view=Key("view", Nullable(OneOf((_BOUNDS, _CAMERA), _view_form, "input should be an object")), None),
)

# Ink and callouts


def _unpaired(points: tuple[tuple[float, float], ...]) -> Plain:
    return [NUMBER.encode(value) for point in points for value in point]


def _paired(plain: Plain) -> tuple[tuple[float, float], ...]:
    if len(plain) % 2:
        raise InputError("the points of a stroke must be pairs of numbers")
    return tuple(zip(map(float, plain[::2]), map(float, plain[1::2]), strict=True))


_PLACE = TupleOf(NUMBER, NUMBER)
_PIN = Record(Pin, figure=Key("figure", TEXT, ""), region=Key("region", TEXT, ""), at=Key("at", _PLACE))
_INK_STROKE = Record(
    InkStroke,
    figure=Key("figure", TEXT, ""),
    region=Key("region", TEXT, ""),
    colour=Key("colour", Literals(("red", "blue", "green", "yellow", "black")), "red"),
    highlighter=Key("highlighter", FLAG, False),
    overhang=Key("overhang", NUMBER, 0),
    ends=Key("ends", ListOf(_PIN, 2), []),
    on_data=Key("on_data", FLAG, False),
    points=Key("points", Converted(ListOf(NUMBER, 2 * MAX_STROKE_POINTS), _unpaired, _paired)),
)
_CALLOUT = Record(
    Callout,
    text=Key("text", TEXT),
    figure=Key("figure", TEXT),
    row=Key("row", Nullable(Scalar(int, 0, 2**31)), None),
    anchor=Key("anchor", TEXT, ""),
    region=Key("region", TEXT, ""),
    at=Key("at", _PLACE, [0, 0]),
    offset=Key("offset", _PLACE, [160, -130]),
    on_data=Key("on_data", FLAG, True),
    shown=Key("shown", NUMBER, 1),
)

# Steps

DATA = Record(
    Data,
    table=Key("table", Converted(INTEGER)),
    x_columns=Key("x_columns", _INTEGERS, [0]),
    y_column=Key("y_column", INTEGER, 1),
    label_column=Key("label_column", Nullable(INTEGER), None),
    group_column=Key("group_column", Nullable(INTEGER), None),
    weight_column=Key("weight_column", Nullable(INTEGER), None),
    edits=Key("edits", _CELLS, []),
    removed=Key("removed", _ROWS, []),
    excluded=Key("excluded", _ROWS, []),
)
_LINE = Record(Line, slope=Key("slope", NUMBER), intercept=Key("intercept", NUMBER))
_MODEL = Record(
    Model,
    degree=Key("degree", INTEGER, 1),
    intercept=Key("intercept", FLAG, True),
    features=Key("features", TEXT, "polynomial"),
    rbf_width=Key("rbf_width", NUMBER, 0.2),
    ridge=Key("ridge", NUMBER, 0),
    lines=Key("lines", Literals(LINES), "parallel"),
    guess=Key("guess", Nullable(_LINE), None),
    truth=Key("truth", Nullable(_LINE), None),
    truth_noise=Key("truth_noise", NUMBER, 1),
    fit_shown=Key("fit_shown", NUMBER, 1),
    guess_shown=Key("guess_shown", NUMBER, 0),
)
_EXPERIMENT = Record(
    Experiment,
    truth=Key("truth", TEXT, "sine"),
    noise=Key("noise", NUMBER, 0.3),
    n=Key("n", INTEGER, 30),
    design=Key("design", TEXT, "fixed"),
    trials=Key("trials", INTEGER, 500),
    seed=Key("seed", INTEGER, 0),
    learner=Key("learner", TEXT, "polynomial"),
    complexity=Key("complexity", NUMBER, 3),
    x0=Key("x0", NUMBER, 0.26),
    knots=Key("knots", _NUMBERS, [-0.6, 0.5, 0.9, 0.1, -0.5, 0.2, 0.8]),
)
_SCENE = Record(
    Scene,
    data=Key("data", Converted(DATA)),
    model=Key("model", _MODEL, {}),
    experiment=Key("experiment", _EXPERIMENT, {}),
    panels=Key("panels", ListOf(_PANEL), []),
    shown=Key("shown", ListOf(TEXT), ["data", "column-space"]),
    selection=Key("selection", _INTEGERS, []),
    ink=Key("ink", ListOf(_INK_STROKE, MAX_STROKES), []),
    callouts=Key("callouts", ListOf(_CALLOUT, MAX_CALLOUTS), []),
)
_SCENE_CHANGES = SceneChanges(_SCENE, _PANEL)
_CLICK = Record(
    dict,
    Key("scene", _SCENE_CHANGES.form, {}),
    caption=Key("caption", Nullable(TEXT), None),
    animation=Key("animation", TEXT, ""),
)


class _StepRecord(Record):
    """A step, each of whose clicks is written as a change to the scene before it."""

    def encode(self, value: Step) -> Plain:
        record, clicks = super().encode(value), []
        for before, click in zip(value.scenes, value.clicks, strict=False):
            changes = _SCENE_CHANGES.encode(before, click.scene)
            clicks.append(_CLICK.encode(click) | ({"scene": changes} if changes else {}))
        return record | {"clicks": clicks} if clicks else record

    def decode(self, plain: Plain) -> Step:
        step: Step = super().decode(plain)
        scene = step.scene
        clicks = [Click(scene, animation=plain["animation"])] if plain.get("animation") else []
        for click in plain.get("clicks", ()):
            scene = _SCENE_CHANGES.decode(scene, click.get("scene", {}))
            clicks.append(Click(scene, **_CLICK.decode(click)))
        return replace(step, clicks=tuple(clicks)) if clicks else step


_STEP = _StepRecord(
    Step,
    Key("animation", TEXT, ""),  # Short for a first click that only plays it.
    Key("clicks", ListOf(_CLICK, MAX_CLICKS), []),
    title=Key("title", TEXT, ""),
    caption=Key("caption", TEXT, ""),
    notes=Key("notes", TEXT, ""),
    keep_points=Key("keep_points", FLAG, False),
    scene=Key("scene", _SCENE),
)

# The file

# A path need not be valid Unicode, which JSON must be.
PATH = Converted(TEXT, partial(quote, errors="surrogatepass"), partial(unquote, errors="surrogatepass"))
RECOVERY = Record(
    RecoveryIndex,
    steps=Key("steps", Scalar(int, 0)),
    current=Key("current", INTEGER),
    improvised=Key("improvised", ListOf(TupleOf(INTEGER, FLAG)), []),
    snapshots=Key("snapshots", ListOf(TupleOf(TEXT, NUMBER)), []),
    saved=Key("saved", FLAG, False),
    path=Key("path", PATH, ""),
    digest=Key("digest", TEXT, ""),
)
LESSON = Record(
    Lesson,
    Key("hatspace", INTEGER),
    Key("tables", ListOf(TABLE, MAX_STEPS)),
    Key("pdfs", ListOf(PDF), []),
    Key("pages", ListOf(PAGE), []),
    Key("attachments", ListOf(_ATTACHMENT), []),
    Key("recovery", RECOVERY, None),
    title=Key("title", TEXT, ""),
    summary=Key("summary", TEXT, ""),
    step_numbers=Key("step_numbers", FLAG, False),
    notation=Key("notation", Literals(("", "geometry", "statistics", "learning")), ""),
    steps=Key("steps", ListOf(_STEP, MAX_STEPS)),
)
