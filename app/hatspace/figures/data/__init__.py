"""The `data` figure: the points and their fit, for any number of predictors."""
