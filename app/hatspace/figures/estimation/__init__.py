"""The linear model on made-up inputs: its error against p, and the error of its coefficients."""
