"""The derivations, typeset with the scene's own numbers."""
