"""Copying pictures, and the export dialog."""
