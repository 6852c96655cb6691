"""Cross-validation: the errors of a whole range of models on the rows that each was not fitted to."""
