"""The `column-space` figure: y projected onto the span of the columns of X."""
