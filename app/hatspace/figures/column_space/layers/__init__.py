"""What can be laid over y, h and the plane."""
