"""The lines through every pair of points, from the mark to strokes and images. Start at `layers`."""
