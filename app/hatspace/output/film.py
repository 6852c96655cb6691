"""The frames of a video: each slide holds, plays its animation and glides into the next."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from hatspace.errors import InputError
from hatspace.figures.base import Animation
from hatspace.figures.clicks import ready_for
from hatspace.figures.scenes import animations_of
from hatspace.figures.slide import Slide, animated
from hatspace.figures.transition import between
from hatspace.lesson.scene import Scene
from hatspace.output.pages import with_options
from hatspace.output.request import ExportOptions

_GLIDE, _PAUSE, _READING = 0.6, 0.6, 3.0


class Shot(NamedTuple):
    """A part of a video: its length, and its slide at each progress from 0 to 1."""

    seconds: float
    slide_at: Callable[[float], Slide]


def animations_for(slides: Sequence[Slide], options: ExportOptions) -> list[Animation | None]:
    """What each slide plays. One that stands alone and names none plays its figures' default."""
    offers = [animations_of(with_options(slide, options).scene) for slide in slides]
    names = list(dict.fromkeys(name for offer in offers for name in offer))
    if options.animation and options.animation not in names:
        choice = f"choose from {', '.join(names)}" if names else "they have none"
        raise InputError(f"these figures have no animation called {options.animation!r}; {choice}")
    chosen = [
        None if slide.held else offer.get(options.animation or slide.animation)
        for slide, offer in zip(slides, offers, strict=True)
    ]
    return [offers[0][names[0]]] if chosen == [None] and names else chosen


def shots_of(slides: Sequence[Slide], animations: Sequence[Animation | None]) -> list[Shot]:
    shots: list[Shot] = []
    before: Scene | None = None
    for slide, animation in zip(slides, animations, strict=True):
        if animation:
            slide = replace(
                slide, scene=ready_for(animation, slide.scene), animation=animation.name, progress=0.0
            )
        if before is not None:
            shots.append(Shot(_GLIDE, partial(_gliding, before, slide)))
        before = animation.at(slide.scene, 1.0) if animation else animated(slide).scene
        if not animation:
            shots.append(Shot(_READING, partial(_held, slide)))
            continue
        if shots:
            shots.append(Shot(_PAUSE, partial(_held, slide)))
        shots.append(Shot(animation.seconds, partial(_playing, slide)))
        shots.append(Shot(_PAUSE, partial(_held, _playing(slide, 1.0))))
    return shots


def frame_count(shots: Sequence[Shot], rate: int) -> int:
    return sum(round(shot.seconds * rate) for shot in shots)


def frames_of(shots: Sequence[Shot], rate: int) -> Iterator[Slide]:
    """The slide of each frame. One that is held comes again as the same object."""
    for shot in shots:
        count = frame_count([shot], rate)
        yield from (shot.slide_at(index / count) for index in range(count))


def _held(slide: Slide, progress: float) -> Slide:
    return slide


def _playing(slide: Slide, progress: float) -> Slide:
    return replace(slide, progress=progress)


def _gliding(start: Scene, slide: Slide, progress: float) -> Slide:
    return replace(slide, scene=between(start, slide.scene, progress))
