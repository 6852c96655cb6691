"""A lecturer's PDF or picture to pages."""
