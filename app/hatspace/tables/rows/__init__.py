"""Which rows of a table are data."""
