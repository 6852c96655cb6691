"""Fonts, lessons, example data and the icon."""
