"""The picture for three points, whose space is ℝ³ itself."""
