"""The `tradeoff` figure: errors against complexity, or against N."""
