"""The widget that shows the slide, and what lies over it."""
