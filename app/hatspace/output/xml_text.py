"""Users' text on its way into XML."""

import re

_UNSTORABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff\ufdd0-\ufdef\ufffe\uffff]")


def storable(text: str) -> str:
    """The text with a space for each character that XML cannot hold."""
    return _UNSTORABLE.sub(" ", "\n".join(text.splitlines()))
