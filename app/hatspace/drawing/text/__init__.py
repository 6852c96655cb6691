"""Label text: its markup, its numbers and its layout."""
