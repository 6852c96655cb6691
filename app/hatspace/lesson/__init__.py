"""Scenes and lessons as immutable values, their edits and their file format."""
