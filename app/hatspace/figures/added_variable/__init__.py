"""The `added-variable` figure: one coefficient as a simple slope."""
