"""How the figures are looked at: views, theme and text size."""

from functools import partial
from typing import TYPE_CHECKING

from hatspace.drawing.theme import DARK, LIGHT
from hatspace.figures.scenes import without_views
from hatspace.ui.appearance import dress_application
from hatspace.ui.commands import Command
from hatspace.ui.point_commands import DIRECTIONS
from hatspace.ui.stage import GLIDE, Stage
from hatspace.ui.storage import preferences

if TYPE_CHECKING:
    from hatspace.ui.window import Window

_TEXT_SIZES = 0.8, 0.9, 1.0, 1.1, 1.2, 1.3
_PAN, _ZOOM = 50, 1.25


def _switch_theme(stage: Stage) -> None:
    stage.theme = DARK if stage.theme is LIGHT else LIGHT
    dress_application(stage.theme)
    stage.refresh()
    preferences().setValue("theme", stage.theme.name)


def _change_text_size(stage: Stage, by: int) -> None:
    stage.text_size = _TEXT_SIZES[min(len(_TEXT_SIZES) - 1, max(0, _TEXT_SIZES.index(stage.text_size) + by))]
    stage.refresh()


def _navigate(window: "Window", direction: tuple[int, int] = (0, 0), factor: float = 1.0) -> None:
    window.stage.skip_glide()
    shown = window.gestures.current
    if shown and (navigator := shown.picture.navigator):
        middle, by = (
            shown.to_layout(shown.rect.toRectF().center()),
            (-_PAN * direction[0], -_PAN * direction[1]),
        )
        window.stage.look(
            lambda scene: navigator.drag(scene, by) if factor == 1 else navigator.zoom(scene, middle, factor)
        )


def _maximise(window: "Window") -> None:
    stage, shown = window.stage, window.gestures.current
    stage.maximised = shown.name if shown and stage.maximised not in stage.scene.shown else ""
    stage.refresh()


def _turn_to_next(window: "Window") -> None:
    window.gestures.turn_to_next()
    if shown := window.gestures.current:
        window.tell(f"Keys now act on: {shown.panel.accessibleName()}")


def install(window: "Window") -> list[Command]:
    stage, panel = window.stage, window.side_panel
    stage.refresh()

    def reset() -> None:
        stage.look(lambda scene: without_views(scene, scene.shown), GLIDE)

    return [
        Command(
            "View",
            "Fit the views to the data",
            reset,
            "Frame every figure afresh",
            keys=("Home",),
            on_board=True,
            icon="home",
            group=1,
        ),
        Command(
            "View",
            "Zoom in",
            partial(_navigate, window, factor=_ZOOM),
            "Zoom the figure under the pointer",
            keys=("Ctrl++", "Ctrl+="),
            group=1,
        ),
        Command(
            "View",
            "Zoom out",
            partial(_navigate, window, factor=1 / _ZOOM),
            "Zoom the figure under the pointer",
            keys=("Ctrl+-",),
            group=1,
        ),
        Command(
            "View",
            "Maximise the figure",
            partial(_maximise, window),
            "Show only the figure under the pointer, or all again",
            keys=("Return", "Enter"),
            checked=lambda: stage.maximised in stage.scene.shown,
            on_board=True,
            group=1,
        ),
        Command(
            "View",
            "Turn to the next figure",
            partial(_turn_to_next, window),
            "Choose the figure that keys act on, without the mouse",
            keys=("F6",),
            group=1,
        ),
        *(
            Command(
                "",
                f"Pan or orbit {name.lower()}",
                partial(_navigate, window, direction),
                "Move the view of the figure under the pointer",
                keys=(f"Ctrl+{name}",),
                on_board=True,
            )
            for name, direction in DIRECTIONS.items()
        ),
        Command(
            "View",
            "Dark theme",
            partial(_switch_theme, stage),
            "Light on dark, for a dim room",
            keys=("Ctrl+D",),
            checked=lambda: stage.theme is DARK,
            group=20,
        ),
        Command(
            "View",
            "Larger text",
            partial(_change_text_size, stage, 1),
            "For a deep hall",
            keys=("Ctrl+]",),
            group=20,
        ),
        Command(
            "View",
            "Smaller text",
            partial(_change_text_size, stage, -1),
            "Leaves more room for the pictures",
            keys=("Ctrl+[",),
            group=20,
        ),
        Command(
            "View",
            "Controls",
            lambda: panel.setVisible(panel.isHidden()),
            "Show or hide the side panel",
            keys=("F9",),
            checked=lambda: not panel.isHidden(),
            icon="controls",
        ),
        Command(
            "Layers",
            "Sliders and more…",
            panel.take_focus,
            "Go to the side panel. Tab moves through it, and Esc returns to the figures",
            keys=("Shift+F9",),
            group=200,
        ),
    ]
