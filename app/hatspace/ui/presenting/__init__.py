"""The windows of a presentation: the projector, and the lecturer's console."""
