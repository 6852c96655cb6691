"""The callout whose words are being typed."""

from dataclasses import replace

from hatspace.controller.display.annotating.tools import Tools
from hatspace.controller.display.display import MAIN, Display
from hatspace.controller.scene.editor import SceneEditor
from hatspace.controller.signal import Signal
from hatspace.drawing.annotations.anchors import subject_of
from hatspace.drawing.annotations.callouts import CLEARANCE
from hatspace.drawing.annotations.clear_place import clear_offset
from hatspace.errors import InputError
from hatspace.figures.scenes import is_on_data
from hatspace.lesson.annotations import MAX_CALLOUT_LETTERS, MAX_CALLOUTS, Callout
from hatspace.lesson.scene import Scene


def with_callout(scene: Scene, old: Callout | None, new: Callout | None) -> Scene:
    """The scene with `new` in place of `old`, of which either may be none."""
    if old is None:
        return replace(scene, callouts=(*scene.callouts, new)) if new else scene
    return replace(
        scene, callouts=tuple(filter(None, (new if each == old else each for each in scene.callouts)))
    )


class CalloutWriter:
    """Shows a callout as it is typed, and makes it one undo step at the end. The host takes the keys."""

    def __init__(self, editor: SceneEditor, display: Display, tools: Tools) -> None:
        self.callout: Callout | None = None
        self.changed: Signal[[]] = Signal()
        """Writing has begun or ended."""
        self.is_guessed = False
        """Whether the callout was taken from the selection, and nothing has been typed since."""
        self._original: Callout | None = None
        self._editor, self._display, self._tools = editor, display, tools
        tools.changed.connect(self._follow_tool)

    def begin(self, callout: Callout) -> None:
        """Rewrites a callout of the scene, or writes one that has no words yet."""
        self._tools.take("callout")
        self._original, self.is_guessed = callout if callout.text else None, False
        self._show(replace(callout, on_data=is_on_data(self._editor.scene, callout.figure)))
        self.changed.emit()

    def begin_on_selection(self) -> None:
        """Writes on the selected point, if a figure shows one, and else waits for a click."""
        self._tools.take("callout")
        scene, page, panel = self._editor.scene, self._display.annotations(MAIN), self._display.key_panel
        if not (scene.selection and page and panel):
            return
        on_row = [each for each in scene.callouts if each.row == scene.selection[-1]]
        new = (Callout("", name, scene.selection[-1], at=(0.5, 0.0)) for name in (panel.figure, *scene.shown))
        if found := next((each for each in (*on_row, *new) if subject_of(each, page.pictures)), None):
            self.begin(found)
            self.is_guessed = True

    def write(self, text: str) -> None:
        if self.callout is None:
            return
        self.is_guessed &= text == self.callout.text
        self._show(callout := replace(self.callout, text=text[:MAX_CALLOUT_LETTERS].strip()))
        self._display.tick()
        page = self._display.annotations(MAIN)
        drawn = next((each for each in page.callouts if each.callout == callout), None) if page else None
        if page is None or drawn is None:
            return
        # One that has its place keeps it, until it would grow over its subject.
        if self._original is None or drawn.frame.distance_to(drawn.subject.at) < CLEARANCE / 2:
            self._show(replace(callout, offset=clear_offset(drawn, page)))

    def finish(self) -> None:
        """Keeps the callout or, if it has no words, removes it."""
        old, new = self._original, self.callout
        self.cancel()
        if new is not None:
            title = (
                "Add a callout" if old is None else "Edit the callout" if new.text else "Remove the callout"
            )
            self.replace(title, old, new if new.text else None)

    def replace(self, title: str, old: Callout | None, new: Callout | None) -> None:
        def change(scene: Scene) -> Scene:
            scene = with_callout(scene, old, new)
            if len(scene.callouts) > MAX_CALLOUTS:
                raise InputError(f"a slide can have at most {MAX_CALLOUTS} callouts; remove some")
            return scene

        self._editor.edit(title, change, glide=0, refit=False)

    def cancel(self) -> None:
        if self.callout is not None:
            self.callout = None
            self._display.set_draft(self, None)
            if self._tools.tool == "callout":
                self._tools.take("")
            self.changed.emit()

    def _follow_tool(self) -> None:
        if self._tools.tool != "callout":
            self.finish()

    def _show(self, callout: Callout) -> None:
        self.callout, original = callout, self._original
        self._display.set_draft(self, lambda scene: with_callout(scene, original, callout))
