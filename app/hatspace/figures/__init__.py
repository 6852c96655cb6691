"""Figures turn a scene into marks: no Qt."""
