"""The `validation` figure: cross-validated error against degree, λ or k, on the data of the scene."""
