"""The bias-variance figures."""
