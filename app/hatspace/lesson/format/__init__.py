"""The `.hatspace` file format."""
