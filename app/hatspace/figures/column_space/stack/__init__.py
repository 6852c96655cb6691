"""The column space's part in the `stack` animation."""
