"""Giving a lecture, on one screen or two."""
