"""Puts the pages of a newer PDF in the place of an older one's, around the steps that the lecturer made."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from hatspace.controller.lesson.page_matching import best_in_order, continues, match_pages
from hatspace.controller.lesson.page_steps import held_pages, page_step
from hatspace.controller.lesson.state import LessonState, StepId
from hatspace.drawing.text.numbers import count
from hatspace.errors import InputError
from hatspace.figures.attached import page_on_show, shows_only_a_page
from hatspace.figures.clicks import with_scene
from hatspace.figures.registry import PAGE
from hatspace.figures.scenes import uses_points
from hatspace.lesson.format.checks import MAX_STEPS
from hatspace.lesson.lesson import Lesson, Step
from hatspace.lesson.pages import Page, Pdf, attachments_of
from hatspace.lesson.scene import Scene

_MOST_LISTED = 8


class _Block(NamedTuple):
    """The step of a PDF's page, with the steps that follow it up to the next such step."""

    page: int | None
    """Its index in the new PDF; None if it has none."""
    ids: list[StepId]


def with_pdf_replaced(state: LessonState, old: Pdf, new: Sequence[Page]) -> tuple[LessonState, str]:
    """The state with the new PDF's pages, and a few sentences on what has changed."""
    held = {page.number - 1: page for page in held_pages(state) if page.pdf == old}
    if not held:
        raise InputError(f"the lesson no longer has any page of {old.name}")
    matches = match_pages(old.fingerprints, {index: page.text for index, page in held.items()}, new)
    kept = {i: matches[i] for i in sorted(held) if i in matches}
    added = sorted(set(range(len(new))) - set(matches.values()))
    moved = _out_of_order(list(kept.values()))

    def is_gone(scene: Scene) -> bool:
        page = page_on_show(scene)
        return bool(page and page.pdf == old and page.number - 1 not in matches)

    def renewed(scene: Scene) -> Scene:
        page: Page = PAGE.get(scene)
        if page.pdf != old:
            return scene
        index = matches.get(page.number - 1)
        return PAGE.set(scene, replace(page, pdf=None, number=0) if index is None else new[index])

    gone = {key for key, step in state.steps.items() if any(map(is_gone, step.scenes))}
    removed = {key for key in gone if _is_bare(state.steps[key])}
    steps = {key: step.with_scenes(map(renewed, step.scenes)) for key, step in state.steps.items()}
    blocks = _blocks(state, old, matches)
    bare = Scene(next(iter(state.steps.values())).scene.data)
    vacated = next((index for index, block in enumerate(blocks) if gone.intersection(block.ids)), len(blocks))
    for index in sorted([*moved, *added]):
        if index in added:
            steps[key := StepId()] = page_step(new[index], bare)
            _place(blocks, _Block(index, [key]), new, vacated)
        elif block := next((each for each in blocks if each.page == index), None):
            blocks.remove(block)  # Only its first: a later one is a reminder that the lecturer put there.
            _place(blocks, block, new, vacated)
    order = [key for block in blocks for key in block.ids if key not in removed]
    if not order:
        raise InputError("its only pages are those whose steps were deleted")
    if len(order) > MAX_STEPS:
        raise InputError(f"a lesson can have at most {MAX_STEPS:,} steps")
    after = LessonState(
        _on_their_points({key: steps[key] for key in order}, state),
        next((key for key in state.ids[state.index :] if key not in removed), order[-1]),
        {
            key: left._replace(scene=renewed(left.scene))
            for key, left in state.improvised.items()
            if key not in removed
        },
    )
    attachments_of(held_pages(after))
    assert new[0].pdf
    edited = [j for i, j in kept.items() if old.fingerprints[i] != new[0].pdf.fingerprints[j]]
    changes = {
        "changed": edited,
        "added": added,
        "moved": moved,
        "removed": sorted(held.keys() - kept.keys()),
    }
    return after, _report(changes, [index for index, key in enumerate(order) if key in gone])


def _on_their_points(steps: dict[StepId, Step], before: LessonState) -> dict[StepId, Step]:
    """The steps, where one that would now keep other points holds those that it showed before."""
    opened = dict(zip(before.ids, Lesson(tuple(before.steps.values())).scenes(), strict=True))
    settled, points = {}, None
    for key, step in steps.items():
        data = opened[key].data if key in opened else None
        if data is not None and step.scene_after(points).data != data and any(map(uses_points, step.scenes)):
            step = replace(with_scene(step, step.scene_after(data)), keep_points=False)
        settled[key], points = step, step.last_points(step.scene_after(points).data)
    return settled


def _is_bare(step: Step) -> bool:
    """Whether the lecturer has added nothing to a page's step."""
    scene = step.scene
    has_marks = bool(scene.ink or scene.callouts)
    return shows_only_a_page(scene) and not (
        step.title or step.caption or step.notes or step.clicks or has_marks
    )


def _out_of_order(places: list[int]) -> list[int]:
    """The fewest of these numbers without which the rest rise."""
    in_order = best_in_order(np.equal.outer(places, sorted(places)).astype(float))
    return sorted(set(places) - {places[index] for index, _ in in_order})


def _blocks(state: LessonState, old: Pdf, matches: dict[int, int]) -> list[_Block]:
    blocks = [_Block(None, [])]
    for key, step in state.steps.items():
        page = page_on_show(step.scene)
        if page and page.pdf:
            index = matches.get(page.number - 1) if page.pdf == old else None
            if index is None or index != blocks[-1].page:
                blocks.append(_Block(index, []))
        blocks[-1].ids.append(key)
    return blocks


def _place(blocks: list[_Block], block: _Block, new: Sequence[Page], vacated: int) -> None:
    """Puts a block after that of the nearest page before it, or else before the PDF's first.

    If no page of the PDF is left, it goes to the index `vacated`.
    """
    assert block.page is not None
    pages = {each.page: index for index, each in reversed(list(enumerate(blocks))) if each.page is not None}
    before = max((page for page in pages if page < block.page), default=None)
    if before is None:
        blocks.insert(min(pages.values(), default=vacated), block)
        return
    ids = blocks[pages[before]].ids
    if _ends_frame(before, block.page, pages, new):
        block.ids.extend(ids[1:])
        del ids[1:]
    blocks.insert(pages[before] + 1, block)


def _ends_frame(before: int, page: int, placed: dict[int, int], new: Sequence[Page]) -> bool:
    """Whether a page is a further overlay after what was a frame's last, so that live steps wait for it."""
    later = page + 1
    while later < len(new) and continues(new[later - 1], new[later]):
        if later in placed:
            return False
        later += 1
    return before == page - 1 and continues(new[before], new[page])


def _report(changes: dict[str, list[int]], left: list[int]) -> str:
    def listed(indices: list[int]) -> str:
        more = ", …" * (len(indices) > _MOST_LISTED)
        return ", ".join(str(index + 1) for index in indices[:_MOST_LISTED]) + more

    parts = [
        f"{count(len(pages), 'page')} {what} ({'was ' * (what == 'removed')}{listed(pages)})"
        for what, pages in changes.items()
        if pages
    ]
    report = f"{', '.join(parts)}." if parts else "No page has changed."
    if len(left) == 1:
        report += f"  Step {listed(left)} keeps its old page, since you added to it."
    elif left:
        report += f"  Steps {listed(left)} keep their old pages, since you added to them."
    return report
