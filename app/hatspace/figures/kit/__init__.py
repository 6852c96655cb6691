"""What every figure is made of: marks, axes, cameras, labels, handles and settings."""
