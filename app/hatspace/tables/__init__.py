"""The reader, from a user's file to named columns. It asks where a row or a name is uncertain.

`reader` runs the stages, and each stage is a package:

    formats   a file to rows of cells, or to typed fields
    layout    which table of the file, where its data start, and what names its columns
    rows      which rows are data
    columns   cells to numbers and dates, less the codes for missing values

`cells` says what a single cell is, for all of them. `choose` then picks x and y.
"""
