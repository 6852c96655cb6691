"""Marks painted with OpenGL."""
