"""What a single cell is: a number, a date, a missing value or text."""
