"""The commands that need no dialog, file or clipboard, in a module for each menu."""
