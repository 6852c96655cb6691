"""The lesson's steps, its files and its recovery."""
