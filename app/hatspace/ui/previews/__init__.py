"""Live pictures inside dialogs."""
