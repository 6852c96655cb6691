"""Arrays in, results out: no Qt, no files."""
