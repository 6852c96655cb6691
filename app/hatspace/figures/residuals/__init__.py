"""The `residuals` figure."""
