"""Keeps the screen saver off."""

import threading
from collections.abc import Callable


def keep_awake(refused: Callable[[], None]) -> Callable[[], None]:
    """Until the function that is returned is called. On a thread, since a desktop may be slow to answer."""
    over = threading.Event()

    def hold() -> None:
        from wakepy import keep

        with keep.presenting(on_fail="pass") as mode:
            if not mode.active and not over.is_set():
                refused()
            over.wait()

    threading.Thread(target=hold, name="keep awake", daemon=True).start()
    return over.set
