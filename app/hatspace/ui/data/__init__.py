"""The lecturer's own data in the window: opening it, changing it, and the table view."""
