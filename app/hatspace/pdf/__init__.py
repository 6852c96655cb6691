"""The lecturer's PDF: each page as a file of its own, its text and pixels, and its place in an export."""
