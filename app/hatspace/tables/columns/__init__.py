"""Cells to numbers and dates, less the codes for missing values."""
