"""Ink and callouts as marks, which lie over the pictures of a slide."""
