"""The desktop window: Qt events turned into calls of the controller, and its frames into pixels."""
