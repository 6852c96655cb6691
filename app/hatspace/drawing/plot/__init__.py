"""The parts of a plot: axes, points, arrows, headings and labels."""
