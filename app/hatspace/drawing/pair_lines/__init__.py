"""The lines through every pair of points, from the mark to an array of pixels."""
