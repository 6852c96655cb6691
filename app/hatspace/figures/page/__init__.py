"""A page of the lecturer's PDF, or a picture."""
