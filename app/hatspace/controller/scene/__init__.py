"""The scene on show: its edits, its glides, its clicks and its animation."""
