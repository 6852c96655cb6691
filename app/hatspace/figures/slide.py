"""A slide, and its composition into marks: the one way to the screen and to every export."""

from dataclasses import dataclass, field, replace
from functools import lru_cache

from hatspace.drawing.annotations.layer import Annotations, annotations_of
from hatspace.drawing.annotations.pictures import Pictures, PlacedPicture
from hatspace.drawing.geometry import Point, Rect
from hatspace.drawing.marks import Label
from hatspace.drawing.picture import DrawContext, Picture
from hatspace.figures.registry import figure_named
from hatspace.figures.scenes import animations_of, with_initial_views
from hatspace.figures.slide_layout import SlideLayout, lay_out
from hatspace.figures.sway import LabelTracks, label_tracks, swayed_picture
from hatspace.lesson.scene import Bounds, Camera, Scene


@dataclass(frozen=True)
class Slide:
    """A scene with its words: one picture on the screen, one page, or one part of a video."""

    scene: Scene
    title: str = ""
    caption: str = ""
    animation: str = ""
    """What a video plays."""
    progress: float | None = None
    """How far a still shows the animation to have come; None shows no animation."""
    notes: str = ""
    """Private: only a deck holds them, and only if its options say so."""
    number: int = 0
    """Of its step, from 1; 0 if it is of none."""
    shows_number: bool = False
    held: bool = False
    """Whether an earlier click played the animation, so that a video shows only its last frame."""
    other_captions: tuple[str, ...] = ()
    """Those of the step's other clicks. There is room for each, so that no click moves the figures."""


@dataclass(frozen=True, eq=False)
class DrawnPanel:
    """One figure's picture, and its place on the page."""

    figure: str
    picture: Picture
    rect: Rect
    """In pixels of the page."""
    scale: float
    """Pixels for each layout unit."""
    spatial: bool
    inputs: object = field(repr=False)
    """All that the picture was drawn from, but for the sway."""
    view: Bounds | Camera | None = None
    """Of a swayed picture, the view at rest."""
    sway: float = 0.0
    tracks: LabelTracks | None = field(default=None, repr=False)

    def to_layout(self, position: Point) -> Point:
        return (position[0] - self.rect.left) / self.scale, (position[1] - self.rect.top) / self.scale

    def to_page(self, at: Point) -> Point:
        return self.rect.left + at[0] * self.scale, self.rect.top + at[1] * self.scale


@dataclass(frozen=True, eq=False)
class Composition:
    """A slide as marks, for a page of one size."""

    layout: SlideLayout
    panels: dict[str, DrawnPanel]
    """By the figure's name."""
    annotations: Annotations


def compose(
    slide: Slide, page: DrawContext, text_size: float = 1.0, earlier: Composition | None = None
) -> Composition:
    """Lays the slide out and draws each figure. The scene must be ready to draw, as `animated` gives it.

    `page` has the size of the whole page in pixels; each figure gets a copy with its own size. A panel of
    `earlier` whose inputs are unchanged is taken over as the same object. `page.sway` turns the cameras of
    3D figures.
    """
    scene = slide.scene
    layout = layout_of(slide, page, text_size)
    if slide.progress is not None:
        page = replace(page, animation=slide.animation, progress=slide.progress)
    # Without the other panels' views, so that orbiting one panel leaves the others be.
    settings = [(panel.options, panel.framing) for panel in scene.panels]
    common = replace(scene, panels=(), ink=(), callouts=()), settings, page.jobs.reports
    panels, scale = {}, layout.panel_scale
    for name, rect in zip(scene.shown, layout.panels, strict=True):
        context = replace(page, width=rect.width / scale, height=rect.height / scale, sway=0.0)
        if slide.progress is not None:
            context = replace(context, neighbours=_neighbours(name, scene, layout))
        inputs = common, scene.panel(name).view, context, rect
        panel = earlier.panels.get(name) if earlier else None
        figure = figure_named(name)
        spatial = figure.spatial(scene)
        sway = page.sway if spatial else 0.0
        # A running job must be asked for, or it is cancelled.
        changed = panel is None or panel.inputs != inputs or page.jobs.pending
        if sway and (changed or (panel and panel.sway != sway)):
            tracks = _tracks(name, scene, context, panel, changed)
            picture = swayed_picture(figure.draw, name, scene, replace(context, sway=sway), tracks)
            panel = DrawnPanel(
                name, picture, rect, scale, spatial, inputs, scene.panel(name).view, sway, tracks
            )
        elif panel is None or changed or panel.sway != sway:
            panel = DrawnPanel(name, figure.draw(scene, context), rect, scale, spatial, inputs)
        panels[name] = panel
    pictures = _placed(panels, layout, page)
    over = annotations_of(scene, pictures, page.notation, earlier.annotations if earlier else None)
    return Composition(layout, panels, over)


def _placed(panels: dict[str, DrawnPanel], layout: SlideLayout, page: DrawContext) -> Pictures:
    """Each picture, and then the slide's own words, with its place in the figures' layout units."""

    def placed(picture: Picture, rect: Rect, scale: float) -> PlacedPicture:
        unit = layout.panel_scale
        return PlacedPicture(picture, Rect(*(edge / unit for edge in rect)), page.measure, scale / unit)

    pictures = {name: placed(panel.picture, panel.rect, panel.scale) for name, panel in panels.items()}
    return pictures | {"": placed(_picture_of(layout.words), page.rect, layout.word_scale)}


@lru_cache(maxsize=4)
def _picture_of(words: tuple[Label, ...]) -> Picture:
    return Picture(words)


def layout_of(slide: Slide, page: DrawContext, text_size: float) -> SlideLayout:
    size, count = (round(page.width), round(page.height)), len(slide.scene.shown)
    number = slide.number if slide.shows_number else 0
    title, caption, *others = map(page.notation.words, (slide.title, slide.caption, *slide.other_captions))
    return lay_out(*size, count, page.measure, title, caption, text_size, number, tuple(others))


def _tracks(
    name: str, scene: Scene, context: DrawContext, earlier: DrawnPanel | None, changed: bool
) -> LabelTracks | None:
    """The tracks of a swayed panel's labels. They take two more drawings, so a moving picture has none."""
    if earlier and not changed and earlier.tracks is not None:
        return earlier.tracks
    orbiting = earlier and earlier.sway and earlier.view != scene.panel(name).view
    if changed and (orbiting or context.fixed_width or context.jobs.pending):
        return None
    return label_tracks(figure_named(name).draw, name, scene, context)


def _neighbours(name: str, scene: Scene, layout: SlideLayout) -> tuple[tuple[str, Rect], ...]:
    rects = dict(zip(scene.shown, layout.panels, strict=True))
    corner = rects.pop(name)[:2] * 2
    return tuple(
        (other, Rect(*((edge - zero) / layout.panel_scale for edge, zero in zip(rect, corner, strict=True))))
        for other, rect in rects.items()
    )


def animated(slide: Slide) -> Slide:
    """The slide ready to draw: each panel has a view, and the animation has done its part to the scene."""
    scene = with_initial_views(slide.scene)
    animation = animations_of(scene).get(slide.animation)
    if animation is None or slide.progress is None:
        return replace(slide, scene=scene, progress=None)
    return replace(slide, scene=animation.at(scene, slide.progress))
