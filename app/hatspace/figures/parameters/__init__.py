"""The `parameters` figure: the plane of the coefficients, in which a whole line is one point."""
