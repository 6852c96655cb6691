"""Formulas: any LaTeX as outlines (`latex`), or a small part of it as marks with live numbers."""
