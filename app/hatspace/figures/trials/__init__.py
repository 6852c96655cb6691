"""The `trials` figure: the fits to many training sets, around the true function."""
