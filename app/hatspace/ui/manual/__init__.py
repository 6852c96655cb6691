"""The manual in a window of its own, made from the README and the pages under docs/."""
