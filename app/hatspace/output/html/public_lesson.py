"""The lesson that a web page holds: what its steps show, and nothing else."""

from dataclasses import replace
from functools import cache

from hatspace.figures.attached import page_on_show
from hatspace.figures.clicks import as_shown
from hatspace.figures.lesson_slides import step_of
from hatspace.figures.registry import PAGE
from hatspace.figures.scenes import showing, with_initial_views
from hatspace.lesson.extras import Extras
from hatspace.lesson.lesson import Lesson, Step
from hatspace.lesson.scene import Scene
from hatspace.lesson.table import Column, Table
from hatspace.output.request import ExportOptions, ExportRequest
from hatspace.storage.first_values import without_first_values
from hatspace.storage.trimming import trimmed


def public_lesson(request: ExportRequest) -> Lesson:
    """The request's lesson, or else its slides as steps, with the options applied."""
    options = request.options
    # A slide's animation needs no click, since the page opens such a step on the frame that it shows.
    steps = (step_of(replace(slide, animation="")) for slide in request.slides)
    lesson = request.lesson or Lesson(tuple(steps), request.title)
    lesson = replace(
        lesson,
        steps=tuple(_with_options(step, options) for step in lesson.steps),
        step_numbers=options.step_numbers and len(lesson.steps) > 1,
        notation=options.notation,
        summary="",
    )
    return _without_origins(without_first_values(trimmed(lesson, Extras())))


def _with_options(step: Step, options: ExportOptions) -> Step:
    if options.figures:
        step = step.with_scenes(showing(scene, options.figures) for scene in step.scenes)
    if not options.captions:
        clicks = tuple(replace(click, caption=None) for click in step.clicks)
        step = replace(step, title="", caption="", clicks=clicks)
    step = as_shown(step, with_initial_views(step.scene))
    return step if options.notes else replace(step, notes="")


def _without_origins(lesson: Lesson) -> Lesson:
    """The lesson with no name of a file or a sheet, and none of the reader's remarks on them."""

    @cache
    def bare_column(column: Column) -> Column:
        return replace(column, description="", problem=None)

    @cache
    def bare_table(table: Table) -> Table:
        return Table(tuple(map(bare_column, table.columns)), "", table.file_rows, mixture=table.mixture)

    def bare_scene(scene: Scene) -> Scene:
        if page := page_on_show(scene):
            scene = PAGE.set(scene, replace(page, pdf=None, number=0))
        return replace(scene, data=replace(scene.data, table=bare_table(scene.data.table)))

    return replace(lesson, steps=tuple(x.with_scenes(map(bare_scene, x.scenes)) for x in lesson.steps))
