"""A file to rows of cells, or to typed fields."""
