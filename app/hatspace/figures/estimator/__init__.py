"""The `estimator` figure: the error of the coefficients, for least squares and ridge."""
