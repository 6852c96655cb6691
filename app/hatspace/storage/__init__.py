"""Files on disk: atomic writes, lessons and recovery."""
