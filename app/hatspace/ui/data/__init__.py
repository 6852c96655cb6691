"""The table of points, and the dialogs of the Data menu."""
