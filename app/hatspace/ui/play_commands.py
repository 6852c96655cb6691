"""Playing, pausing, scrubbing and looping by key and menu."""

from typing import TYPE_CHECKING

from hatspace.figures.scenes import animations_of
from hatspace.ui.commands import Command
from hatspace.ui.toolbar import SPEEDS

if TYPE_CHECKING:
    from hatspace.ui.window import Window

_SCRUB_STEP = 0.05


def install(window: "Window") -> list[Command]:
    stage, playback = window.stage, window.stage.playback

    def playable() -> bool:
        return stage.animation is not None

    def play_next() -> None:
        names = list(animations_of(stage.scene))
        if stage.animation:
            stage.play(names[(names.index(stage.animation.name) + 1) % len(names)])

    def scrub(by: float) -> None:
        stage.play("", min(1.0, max(0.0, playback.progress + by)), playing=False)

    def change_speed(by: int) -> None:
        playback.speed = SPEEDS[min(len(SPEEDS) - 1, max(0, SPEEDS.index(playback.speed) + by))]
        stage.refresh()

    def toggle_loop() -> None:
        playback.loop = not playback.loop

    return [
        Command(
            "Play",
            "Play or pause",
            stage.play_or_pause,
            "Play or pause the animation",
            keys=("Space",),
            enabled=playable,
            on_board=True,
            icon="play",
            group=1,
        ),
        Command(
            "Play",
            "Stop",
            playback.stop,
            "Leave the animation",
            keys=("0",),
            enabled=lambda: playback.animation is not None,
            icon="stop",
            group=1,
        ),
        Command(
            "Play",
            "Play the next animation",
            play_next,
            "Go through the animations of these figures",
            keys=("Shift+Space",),
            enabled=playable,
            on_board=True,
            group=1,
        ),
        Command(
            "Play",
            "Scrub back",
            lambda: scrub(-_SCRUB_STEP),
            "A little earlier",
            keys=("Ctrl+,",),
            enabled=playable,
        ),
        Command(
            "Play",
            "Scrub forward",
            lambda: scrub(_SCRUB_STEP),
            "A little later",
            keys=("Ctrl+.",),
            enabled=playable,
        ),
        Command("Play", "Slower", lambda: change_speed(-1), "Halve the speed", keys=("<",)),
        Command("Play", "Faster", lambda: change_speed(1), "Double the speed", keys=(">",)),
        Command(
            "Play",
            "Loop",
            toggle_loop,
            "Start again at the end",
            keys=("Ctrl+L",),
            checked=lambda: playback.loop,
            icon="loop",
        ),
    ]
