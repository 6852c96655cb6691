"""The slide on show as marks, for each screen that shows it."""

from dataclasses import dataclass, replace

from hatspace.controller.display.sway import Sway
from hatspace.controller.history import Clock
from hatspace.controller.lesson.captions import Captions
from hatspace.controller.lesson.open_lesson import OpenLesson
from hatspace.controller.messages import Messages
from hatspace.controller.scene.editor import SceneEdit
from hatspace.controller.signal import Signal
from hatspace.drawing.annotations.layer import Annotations
from hatspace.drawing.easing import ease
from hatspace.drawing.geometry import Point
from hatspace.drawing.notation import GEOMETRY, NOTATIONS, Notation
from hatspace.drawing.picture import DrawContext
from hatspace.drawing.text.markup import Measure
from hatspace.drawing.theme import LIGHT, Theme
from hatspace.figures.registry import figure_named
from hatspace.figures.slide import Composition, DrawnPanel, Slide, compose, layout_of
from hatspace.figures.transition import between
from hatspace.tasks.schedulers import Scheduler

MAIN = "main"
"""The screen that the lecturer works on. Keys act on its panels."""
_TEXT_SIZES = 0.8, 0.9, 1.0, 1.1, 1.2, 1.3
_LONGEST_TICK = 0.25
"""Seconds. After a stall, motion goes on from where it was."""
_FADE_SECONDS = 0.3


@dataclass(frozen=True)
class Frame:
    """All that a host paints on one screen. A panel that has not changed is the same object as before."""

    slide: Composition
    theme: Theme
    fading: float
    """The opacity at which the picture that was on show at `Display.fade_begins` lies over this one."""


@dataclass
class _Screen:
    """The state of one screen."""

    width: int
    height: int
    slide: Composition | None = None
    fading: float = 0.0
    fading_since: float | None = None


class Display:
    """Runs the frames: moves time on, draws every screen, and leaves a scene that cannot be drawn."""

    def __init__(
        self,
        lesson: OpenLesson,
        captions: Captions,
        messages: Messages,
        measure: Measure,
        scheduler: Scheduler,
        clock: Clock,
    ) -> None:
        self.theme: Theme = LIGHT
        self.text_size = 1.0
        self.preferred_notation = GEOMETRY
        self.scheduler = scheduler
        self.stale = self._controls_stale = True
        """Whether something has changed since the last tick."""
        self.moving = False
        """Whether the last tick left a glide, an animation or a sway under way."""
        self.sway = Sway()
        self.theme_changed: Signal[[]] = Signal()
        self.preferred_notation_changed: Signal[[]] = Signal()
        self.tick_wanted: Signal[[]] = Signal()
        self.drawn: Signal[[]] = Signal()
        """There is a new frame for each screen. However many changes came before, this is sent once."""
        self.controls_changed: Signal[[]] = Signal()
        """Controls should catch up. It is not sent during a drag or for the frames of an animation."""
        self.fade_begins: Signal[[str]] = Signal()
        """The host should keep the picture that this screen now shows."""
        self._editor, self._captions, self._messages = lesson.editor, captions, messages
        self._lesson, self._measure, self._clock = lesson, measure, clock
        self._screens: dict[str, _Screen] = {}
        self._key_figure = ""
        self._drafts: dict[object, SceneEdit] = {}
        self._editor.changed.connect(self.invalidate)
        self._editor.hovered.connect(lambda: self.invalidate(controls=False))
        lesson.step_shown.connect(self.invalidate)
        lesson.leaving.connect(self._begin_fades)

    def set_theme(self, theme: Theme) -> None:
        self.theme = theme
        self.theme_changed.emit()
        self.invalidate()

    @property
    def notation(self) -> Notation:
        """The notation on show: the lesson's own, or else the preferred one."""
        return NOTATIONS.get(self._lesson.notation, self.preferred_notation)

    def prefer_notation(self, notation: Notation) -> None:
        self.preferred_notation = notation
        self.preferred_notation_changed.emit()
        self.invalidate()

    def change_text_size(self, by: int) -> None:
        index = _TEXT_SIZES.index(self.text_size) + by
        self.text_size = _TEXT_SIZES[min(len(_TEXT_SIZES) - 1, max(0, index))]
        self.invalidate()

    # The sway

    @property
    def shows_space(self) -> bool:
        """Whether a 3D figure is on show."""
        scene = self._editor.visible
        return any(figure_named(name).spatial(scene) for name in scene.shown)

    @property
    def swaying(self) -> bool:
        """Whether the sway needs further frames."""
        return self.sway.under_way and not self.sway.held and self.shows_space

    def switch_sway(self) -> None:
        self.sway.on = not self.sway.on
        self.invalidate()

    def hold_sway(self, screen: str, held: bool) -> None:
        (self.sway.hold if held else self.sway.let_go)(screen)
        if self.swaying:
            self.invalidate(controls=False)

    def _advance_sway(self, seconds: float) -> None:
        if self.sway.under_way:
            if self.shows_space:
                self.sway.advance(seconds)
            else:
                self.sway.rewind()

    # Frames

    def invalidate(self, controls: bool = True) -> None:
        """Asks the host for a tick."""
        self._controls_stale |= controls
        if not self.stale:
            self.stale = True
            self.tick_wanted.emit()

    def set_draft(self, owner: object, change: SceneEdit | None) -> None:
        """Shows a change to the ink or the callouts that is still under way, or with None ends that."""
        if self._drafts.pop(owner, None) or change:
            self._drafts |= {owner: change} if change else {}
            self.invalidate(controls=False)

    def tick(self, seconds: float = 0.0) -> None:
        """Draws the next frame of every screen, so long after the last."""
        editor, self.stale = self._editor, False
        self.scheduler.advance()
        try:
            seconds = min(seconds, _LONGEST_TICK) if self.moving else 0.0
            editor.advance(seconds)
            self._advance_sway(seconds)
            self._captions.drop_outdated_remark()
            for screen in self._screens.values():
                self._draw(screen)
                self._advance_fade(screen)
        except Exception as error:
            self._messages.report(error)
            self.sway.stop()
            editor.return_to_last_good()
        else:
            editor.mark_drawn()
        self.scheduler.sweep()
        self.moving = editor.gliding or editor.playback.playing or self.swaying
        self.drawn.emit()
        if self._controls_stale and editor.dragged is None:
            self._controls_stale = False
            self.controls_changed.emit()

    def skip_glide(self) -> None:
        """Jumps to the end of any glide, and draws that now."""
        self._editor.end_glide()
        self.tick()

    def frame(self, width: int, height: int, name: str) -> Frame | None:
        """The last frame of a screen, drawn again if its size has changed. None if none could be drawn."""
        screen = self._screens.setdefault(name, _Screen(0, 0))
        if (width, height) != (screen.width, screen.height):
            screen.width, screen.height = width, height
            self.invalidate(controls=False)
            try:
                self._draw(screen)
            except Exception as error:
                self._messages.report(error)
        return Frame(screen.slide, self.theme, screen.fading) if screen.slide else None

    def close_screen(self, name: str) -> None:
        self._screens.pop(name, None)

    def report_unpainted(self, error: Exception) -> None:
        """Leaves a scene whose marks the host could not paint."""
        self._messages.report(error)
        self._editor.return_to_last_good(although_drawn=True)

    def _draw(self, screen: _Screen) -> None:
        editor, earlier = self._editor, screen.slide
        page = DrawContext(
            screen.width,
            screen.height,
            self._measure,
            self.scheduler,
            hover=editor.hover,
            dragged=editor.dragged,
            gliding=editor.moving_numbers,
            sway=self.sway.degrees,
            notation=self.notation,
        )
        scene = editor.visible
        for change in self._drafts.values():
            scene = change(scene)
        slide = Slide(
            scene,
            *self._captions.words,
            editor.playback.name,
            editor.playback.progress,
            other_captions=self._captions.other_captions,
        )
        if number := self._captions.printed_number:
            slide = replace(slide, number=number, shows_number=True)
        screen.slide = compose(slide, page, self.text_size, earlier)
        for name in earlier.panels.keys() - screen.slide.panels.keys() if earlier else ():
            figure_named(name).free_caches(self.scheduler)

    # Cross-fades

    def _begin_fades(self, coming: Slide) -> None:
        """Fades between steps that have too little in common to glide, or whose words move the panels."""
        editor, scene = self._editor, coming.scene
        start = editor.visible
        leaving = Slide(start, *self._captions.words, other_captions=self._captions.other_captions)
        apart = editor.playback.animation or start.shown != scene.shown or between(start, scene, 0) is scene
        for name, screen in self._screens.items():
            page = DrawContext(screen.width, screen.height, self._measure, notation=self.notation)
            before, after = (
                (layout.title_bottom, layout.caption_top)
                for layout in (layout_of(each, page, self.text_size) for each in (leaving, coming))
            )
            if screen.slide and (apart or before != after):
                screen.fading, screen.fading_since = 1.0, None
                self.fade_begins.emit(name)

    def _advance_fade(self, screen: _Screen) -> None:
        """Ends with the glide at the latest, as when a point is grabbed."""
        if screen.fading:
            # From the end of the first frame, which may be slow: it loads figures and typesets formulas.
            now = self._clock()
            screen.fading_since = now if screen.fading_since is None else screen.fading_since
            opacity = 1 - ease(min(1.0, (now - screen.fading_since) / _FADE_SECONDS))
            screen.fading = opacity if self._editor.gliding else 0.0

    # Panels

    def slide_on(self, name: str) -> Composition | None:
        screen = self._screens.get(name)
        return screen.slide if screen else None

    def panels(self, name: str = MAIN) -> dict[str, DrawnPanel]:
        """What a screen shows, by figure."""
        slide = self.slide_on(name)
        return slide.panels if slide else {}

    def annotations(self, name: str = MAIN) -> Annotations | None:
        slide = self.slide_on(name)
        return slide.annotations if slide else None

    def panel_at(self, position: Point, name: str) -> DrawnPanel | None:
        x, y = (int(each + 0.5) for each in position)
        for panel in self.panels(name).values():
            if panel.rect.left <= x < panel.rect.right and panel.rect.top <= y < panel.rect.bottom:
                return panel
        return None

    def holds(self, position: Point, name: str) -> bool:
        screen = self._screens.get(name)
        return screen is not None and 0 <= position[0] < screen.width and 0 <= position[1] < screen.height

    @property
    def key_panel(self) -> DrawnPanel | None:
        """The panel that keys act on: that of the figure which the pointer was last on, on any screen."""
        panels = self.panels()
        return panels.get(self._key_figure) or next(iter(panels.values()), None)

    def give_keys_to(self, figure: str) -> None:
        self._key_figure = figure
