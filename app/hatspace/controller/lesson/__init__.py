"""The lesson in use: its steps, its edits and the clicker."""
