"""The `decomposition` figure: the expected error at x₀ as noise + bias² + variance."""
