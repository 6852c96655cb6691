"""The View menu: panning, zooming, swaying, the theme and the size of text."""

from functools import partial

from hatspace.controller.commands.table import ARROWS, Command
from hatspace.controller.display.display import Display
from hatspace.controller.messages import Messages
from hatspace.controller.scene.editor import GLIDE, SceneEditor
from hatspace.drawing.theme import DARK, LIGHT
from hatspace.figures.registry import FIGURES
from hatspace.figures.scenes import without_views

_PAN, _ZOOM = 50, 1.25


def commands(editor: SceneEditor, display: Display, messages: Messages) -> list[Command]:
    def reset() -> None:
        editor.apply_without_undo(lambda scene: without_views(scene, scene.shown), GLIDE)

    def is_maximised() -> bool:
        return editor.maximised in editor.scene.shown

    def maximise() -> None:
        panel = display.key_panel
        editor.maximise(panel.figure if panel and not is_maximised() else "")

    def turn_to_next() -> None:
        if panel := display.key_panel:
            names = list(display.panels())
            name = names[(names.index(panel.figure) + 1) % len(names)]
            display.give_keys_to(name)
            messages.tell(display.notation.plain(f"Keys now act on: {FIGURES[name].title}"))

    def switch_theme() -> None:
        display.set_theme(DARK if display.theme is LIGHT else LIGHT)

    navigate, zooming = partial(_navigate, editor, display), "Zoom the figure under the pointer"
    return [
        Command(
            "view.fit",
            "View",
            "Fit the views to the data",
            reset,
            "Frame every figure afresh",
            keys=("Home",),
            needs_focus=True,
            order=1,
        ),
        Command(
            "view.zoom-in",
            "View",
            "Zoom in",
            partial(navigate, factor=_ZOOM),
            zooming,
            keys=("Ctrl++", "Ctrl+="),
            order=1,
        ),
        Command(
            "view.zoom-out",
            "View",
            "Zoom out",
            partial(navigate, factor=1 / _ZOOM),
            zooming,
            keys=("Ctrl+-",),
            order=1,
        ),
        Command(
            "view.maximise",
            "View",
            "Maximise the figure",
            maximise,
            "Show only the figure under the pointer, or all again",
            keys=("Return", "Enter"),
            checked=is_maximised,
            needs_focus=True,
            order=1,
        ),
        Command(
            "view.next-figure",
            "View",
            "Turn to the next figure",
            turn_to_next,
            "Choose the figure that keys act on, without the mouse",
            keys=("F6",),
            order=1,
        ),
        Command(
            "view.sway",
            "View",
            "Sway the 3D view",
            display.switch_sway,
            "Turn it slowly to and fro, so that a large hall sees its depth",
            keys=("F3",),
            checked=lambda: display.sway.on,
            enabled=lambda: display.sway.on or display.shows_space,
            order=1,
        ),
        *(
            Command(
                f"view.pan.{key.lower()}",
                "",
                f"Pan or orbit {key.lower()}",
                partial(navigate, direction),
                "Move the view of the figure under the pointer",
                keys=(f"Ctrl+{key}",),
                needs_focus=True,
                arrows_title="Pan or orbit",
            )
            for key, direction in ARROWS.items()
        ),
        Command(
            "view.dark",
            "View",
            "Dark theme",
            switch_theme,
            "Light on dark, for a dim room",
            keys=("Ctrl+D",),
            checked=lambda: display.theme is DARK,
            order=20,
        ),
        Command(
            "view.larger-text",
            "View",
            "Larger text",
            partial(display.change_text_size, 1),
            "For a deep hall",
            keys=("Ctrl+]",),
            order=20,
        ),
        Command(
            "view.smaller-text",
            "View",
            "Smaller text",
            partial(display.change_text_size, -1),
            "Leaves more room for the pictures",
            keys=("Ctrl+[",),
            order=20,
        ),
    ]


def _navigate(
    editor: SceneEditor, display: Display, direction: tuple[int, int] = (0, 0), factor: float = 1.0
) -> None:
    display.skip_glide()
    panel = display.key_panel
    if panel and (navigator := panel.picture.navigator):
        middle, by = panel.to_layout(panel.rect.centre), (-_PAN * direction[0], -_PAN * direction[1])
        editor.apply_without_undo(
            lambda scene: navigator.drag(scene, by) if factor == 1 else navigator.zoom(scene, middle, factor)
        )
