"""Hatspace: least squares, live."""
