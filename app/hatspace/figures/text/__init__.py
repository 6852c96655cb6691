"""The text figure: a lecturer's own words, in Markdown."""
