"""The `test` figure: coefficients, the ANOVA table, and the density of t or F."""
