"""A lesson on show in a page: the controller, presenting, with the page's events and state."""

import json
from dataclasses import replace
from typing import Any

from hatspace.controller.controller import Controller
from hatspace.controller.display.display import Frame
from hatspace.drawing.geometry import Rect
from hatspace.drawing.theme import THEMES
from hatspace.figures import lesson_slides
from hatspace.figures.attached import page_on_show
from hatspace.figures.slide_layout import stacked_height, text_size_in_hand
from hatspace.lesson.format.document import decode_document
from hatspace.lesson.pages import Page
from hatspace.web.controls import Controls
from hatspace.web.fixed_results import FixedScheduler
from hatspace.web.lettering import layout_from
from hatspace.web.packet import Packet
from hatspace.web.resetting import ResultGuard
from hatspace.web.screen import Screen
from hatspace.web.state import descriptions_of, place_of, playback_of

Event = dict[str, Any]


def _is_overtaken(event: Event, following: Event) -> bool:
    """Whether an event is a move that the next one makes pointless."""
    is_move = event.get("kind") in ("hover", "drag") or event.get("phase") == "move" or event.get("held")
    alike = all(event.get(key) == following.get(key) for key in ("type", "kind", "phase", "id", "held"))
    # A pinch zooms from its first spread, so no move of two fingers may be left out.
    pinches = any(len(each.get("fingers", ())) > 1 for each in (event, following))
    return bool(is_move and alike and not pinches)


class Session:
    """`host` describes the events and the frames."""

    def __init__(self, payload: dict[str, Any], only_step: int = -1) -> None:
        lesson = decode_document(json.loads(payload["lesson"])).lesson
        if 0 <= only_step < len(lesson.steps):
            lesson = replace(lesson_slides.only_step(lesson, only_step), step_numbers=False)
        self._layout = layout_from(payload["faces"], payload["formulas"])
        self._jobs, self._seconds = FixedScheduler(payload["results"]), 0.0
        self.controller = controller = Controller(
            lesson.steps[0].scene, self._layout.measure, self._jobs, lambda: self._seconds
        )
        self._editor, self._lesson, self._display = controller.editor, controller.lesson, controller.display
        self._lesson.open(lesson)
        controller.presentation.start()
        self._guard = ResultGuard(controller, self._jobs, self._layout.measure)
        self._controls, self._screen = Controls(controller, self._guard.allows), Screen(self._layout)
        self._formulas = {latex: each["path"] for latex, each in payload["formulas"].items()}
        self._text_size = payload.get("textSize", 1.0)
        self._pages_sent: set[Page] = set()
        self._messages: list[str] = []
        self._playback: dict[str, Any] | None = None
        self._cursor, self._typed_at = "", 0.0
        self._fades, self._controls_stale, self._is_new = False, True, True
        for kind in ("status", "warning", "notice", "announcement"):
            getattr(controller.messages, kind).connect(self._messages.append)
        self._display.fade_begins.connect(lambda _: setattr(self, "_fades", True))
        for signal in (
            self._display.controls_changed,
            self._editor.playback.changed,
            controller.tools.changed,
        ):
            signal.connect(lambda: setattr(self, "_controls_stale", True))
        # The page has no field in which to write one.
        controller.callouts.changed.connect(controller.callouts.cancel)

    def update(self, events: list[Event], seconds: float, width: int, height: int, ratio: float) -> bytes:
        controller, display = self.controller, self._display
        self._seconds += seconds
        display.text_size = self._text_size * text_size_in_hand(width, height)
        if not self._is_new:
            controller.frame(width, height)
        self._take_all(events)
        if self._is_new:
            self._editor.end_glide()
        if (patience := controller.jumping.patience) and self._seconds - self._typed_at > patience:
            self._typed_at = self._seconds
            controller.jumping.time_out()
        if self._is_new or display.stale or display.moving or self._jobs.pending:
            controller.tick(seconds)
        if not events:
            self._screen.refine(seconds)
        controller.frame(width, height)
        self._guard.check_frame()
        frame, packet, self._is_new = controller.frame(width, height), Packet(), False
        commands = frame and self._commands(frame, Rect(0, 0, width, height), ratio, packet)
        return packet.packed({"commands": commands, "state": self._state(frame, width, height)})

    # Events

    def _take_all(self, events: list[Event]) -> None:
        for event, following in zip(events, [*events[1:], {}], strict=False):
            if _is_overtaken(event, following) and not self.controller.tools.tool:
                continue
            try:
                self._take(event)
            except Exception as error:
                self.controller.messages.report(error)
            if event.get("type") in ("key", "command", "go") and following and not self._is_new:
                self._display.tick()  # The next event acts on the figures and commands that this one brings.

    def _take(self, event: Event) -> None:
        controller, kind = self.controller, event["type"]
        if kind in ("pointer", "touch", "wheel") and controller.presentation.blanked:
            if event.get("kind") == "press" or event.get("phase") == "begin":
                controller.presentation.unblank()
        elif kind == "pointer":
            self._cursor = controller.pointer(
                event["kind"], event["x"], event["y"], event.get("modifiers", ())
            )
        elif kind == "touch":
            controller.touch(event["phase"], [(x, y) for x, y in event["fingers"]])
        elif kind == "wheel":
            controller.wheel(event["x"], event["y"], min(4, max(0.25, event["factor"])))
        elif kind == "key":
            self._typed_at = self._seconds
            self._controls.press(event["key"])
        elif kind == "command":
            self._controls.run(event["id"])
        elif kind == "setting":
            self._controls.set(event["id"], event.get("value"), event.get("held"))
        elif kind == "go":
            self._go(event["step"], event.get("click", 0))
        elif kind == "play":
            progress = min(1.0, max(0.0, event.get("progress", 0.0)))
            self._editor.play(event.get("name", ""), progress, event.get("playing", True))
        elif kind == "theme":
            self._display.set_theme(THEMES[event["name"]])
        else:
            raise ValueError(f"there is no event of the type {kind!r}")
        self._controls_stale |= kind not in ("pointer", "touch", "wheel")

    def _go(self, index: int, clicks: int) -> None:
        state = self._lesson.state
        step_id = state.ids[min(max(index, 0), len(state.ids) - 1)]
        self._lesson.go(step_id, min(max(clicks, 0), len(state.steps[step_id].clicks)))

    # Frames

    def _commands(self, frame: Frame, page: Rect, ratio: float, packet: Packet) -> dict[str, Any] | None:
        try:
            commands = self._screen.commands(frame, page, ratio, packet)
        except Exception as error:
            self._screen.forget()
            self._display.report_unpainted(error)
            return None
        commands.update(fadeBegins=self._fades, blank=self.controller.presentation.blanked)
        commands.update(formulas=self._formulas, pages=self._new_pages(packet))
        self._fades, self._formulas = False, {}
        return commands

    def _new_pages(self, packet: Packet) -> dict[str, object]:
        """The images of this step and of its neighbours, so that each is decoded before it is wanted."""
        state = self._lesson.state
        steps = [state.steps[each] for each in map(state.neighbour, (0, 1, -1)) if each]
        pages = {page_on_show(scene) for step in steps for scene in step.scenes}
        new = [page for page in pages if page and page not in self._pages_sent]
        self._pages_sent.update(new)
        return {page.digest: packet.raw(page.file()) for page in new}

    def _state(self, frame: Frame | None, width: int, height: int) -> dict[str, Any]:
        editor, display, jumping = self._editor, self._display, self.controller.jumping
        busy = display.moving or display.stale or self._jobs.pending or self._screen.refining
        state = {
            "cursor": self.controller.tools.tool or self._cursor,
            "more": bool(busy or jumping.patience),
            "messages": [text for text in dict.fromkeys(self._messages) if text],
            "typed": jumping.digits,
        }
        self._messages.clear()
        if frame and editor.dragged is None:
            state |= descriptions_of(frame.slide, display.notation) | {
                "leastHeight": stacked_height(frame.slide.layout, width, height)
            }
        if editor.dragged is None or editor.playback.animation:
            self._playback = playback_of(editor)
        state["playback"] = self._playback
        if self._controls_stale:
            self._controls_stale = False
            try:
                state["controls"] = (
                    self._controls.record() | place_of(self.controller) | {"fixed": self._guard.notice}
                )
            except Exception as error:  # The page goes on with the controls that it has.
                self.controller.messages.report(error)
        return state
