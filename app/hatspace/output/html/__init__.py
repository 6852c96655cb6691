"""A lesson as a web page in which everything still drags."""
