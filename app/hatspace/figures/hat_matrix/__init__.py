"""The `hat-matrix` figure: H as a heat map, its leverages, and h = Hy row by row."""
