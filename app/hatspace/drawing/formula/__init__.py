"""Formulas with live numbers, typeset as marks."""
