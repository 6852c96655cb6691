"""Opening files and pasted cells, and the dialog that chooses their columns."""
