"""The functions that a page calls: `start` once, and then `update` for each frame.

Positions are CSS pixels from the canvas's corner. Steps and clicks count from 0. Each event has a `type`:

    pointer  kind, x, y, modifiers   as in `controller/display/events.py`
    touch    phase, fingers          each finger is [x, y]; at "end", where the last one lifted
    wheel    x, y, factor            above 1 zooms in
    key      key                     as commands name it: "PgDown", "Ctrl+Z", "Shift+P", "R", "]", "Esc"
    command  id                      one of `controls.commands`; "step.revert" is the reset
    setting  id, value, held         a toggle's flag, a choice's index or a slider's position.
                                     A slider sends held: true while it is dragged, and held: false on release
    go       step, click
    play     name, progress, playing chooses or scrubs an animation; no name is the current one
    theme    name                    "light" or "dark"

`readFrame` of resources/web/frame.js turns a frame into `{commands, state}`. Commands hold only what has
changed, so every frame must go to `paint` of painter.js, in order. The state has:

    more         whether to call again at the next frame, even with no events
    cursor       "", "grab", "grabbing", "pointer", "pen", "highlighter" or "eraser"
    messages     sentences to show for a moment
    typed        the digits of a step's number that await Enter, or null
    playback     {name, progress, playing} of the animation that Play would start, or null
    figures      [{name, title, description, rect}] for screen readers; like the next two, absent in a drag
    callouts     what the callouts say
    leastHeight  the height that a narrow canvas needs for its stacked figures to be legible; else 0
    controls     only when they may have changed:
        step, steps, click, clicks, hasNext, hasBack, title, caption, theme
        pressed, presses   as click and clicks, but with the lines that the clicker then reveals
        changed      whether the step differs from the lecturer's
        fixed        a sentence on results that were computed at export, or ""
        commands     {id: {title, tip, keys, enabled, checked}}; checked is null for a plain button
        keys         the keys that do something now
        animations   [[name, title]]
        sections     [{title, open, settings: [{id, kind, title, tip, key, enabled, value}]}], where kind is
                     "action", "toggle", "choice" (with choices, and the indices that are disabled) or
                     "slider" (with last, its highest position, and text, its value in words)
"""

import json

from hatspace.web.session import Session

session: Session


def start(payload_json: str, only_step: int = -1) -> None:
    """Opens the lesson that `output.web_payload.payload_of` has prepared, or only one step of it."""
    global session
    session = Session(json.loads(payload_json), int(only_step))


def update(events_json: str, seconds: float, width: float, height: float, ratio: float = 1.0) -> bytes:
    """The frame after these events, `seconds` after the last. `ratio` is `devicePixelRatio`."""
    return session.update(
        json.loads(events_json), seconds, max(1, round(width)), max(1, round(height)), ratio
    )
