"""What comes with the program: its lessons, its examples and its icon."""
