"""From marks to pixels. Renderers know marks, never least squares."""
