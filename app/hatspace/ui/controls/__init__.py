"""The toolbar and the side panel."""
