"""The `diagnostics` figure: four plots that check a linear model."""
