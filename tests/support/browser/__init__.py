"""Real browsers, driven over WebDriver BiDi."""
