"""Placing labels so that they avoid each other and the marks, and stay inside the panel."""
