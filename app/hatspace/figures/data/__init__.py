"""The `data` figure: the points, the fit and a module for each layer."""
