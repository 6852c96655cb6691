"""The limit on waits for work in the background."""

HUNG = 600
"""Seconds after which a wait has hung, however busy the machine. No passing test waits for this."""
