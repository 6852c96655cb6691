"""The Play menu: playing, pausing, scrubbing and looping."""

from functools import partial

from hatspace.controller.commands.table import Command
from hatspace.controller.scene.editor import SceneEditor
from hatspace.controller.scene.playback import SPEEDS

_SCRUB_STEP = 0.05


def commands(editor: SceneEditor) -> list[Command]:
    playback = editor.playback

    def playable() -> bool:
        return editor.animation is not None

    def play_or_pause() -> None:
        if playback.animation and not playback.finished:
            playback.show(playback.animation, playback.progress, not playback.playing)
        else:
            editor.play()

    def play_next() -> None:
        names = list(editor.animations)
        if editor.animation:
            editor.play(names[(names.index(editor.animation.name) + 1) % len(names)])

    def scrub(by: float) -> None:
        editor.play("", min(1.0, max(0.0, playback.progress + by)), playing=False)

    def change_speed(by: int) -> None:
        playback.set_speed(SPEEDS[min(len(SPEEDS) - 1, max(0, SPEEDS.index(playback.speed) + by))])

    return [
        Command(
            "play.toggle",
            "Play",
            "Play or pause",
            play_or_pause,
            "Play or pause the animation",
            keys=("Space",),
            enabled=playable,
            needs_focus=True,
            order=1,
        ),
        Command(
            "play.stop",
            "Play",
            "Stop",
            playback.stop,
            "Leave the animation",
            keys=("0",),
            enabled=lambda: playback.animation is not None,
            order=1,
        ),
        Command(
            "play.next",
            "Play",
            "Play the next animation",
            play_next,
            "Go through the animations of these figures",
            keys=("Shift+Space",),
            enabled=playable,
            needs_focus=True,
            order=1,
        ),
        Command(
            "play.scrub-back",
            "Play",
            "Scrub back",
            partial(scrub, -_SCRUB_STEP),
            "A little earlier",
            keys=("Ctrl+,",),
            enabled=playable,
        ),
        Command(
            "play.scrub-forward",
            "Play",
            "Scrub forward",
            partial(scrub, _SCRUB_STEP),
            "A little later",
            keys=("Ctrl+.",),
            enabled=playable,
        ),
        Command("play.slower", "Play", "Slower", partial(change_speed, -1), "Halve the speed", keys=("<",)),
        Command("play.faster", "Play", "Faster", partial(change_speed, 1), "Double the speed", keys=(">",)),
        Command(
            "play.loop",
            "Play",
            "Loop",
            playback.toggle_loop,
            "Start again at the end",
            keys=("Ctrl+L",),
            checked=lambda: playback.loop,
        ),
    ]
