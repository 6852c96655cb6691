"""The optional layers over the plot of one predictor, each a module with a `LAYER`."""
