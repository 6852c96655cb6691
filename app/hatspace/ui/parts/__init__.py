"""Small widgets and styles that the rest of the window shares."""
