"""Marks painted with QPainter."""
