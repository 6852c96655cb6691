"""Windows, commands, controls and undo."""
