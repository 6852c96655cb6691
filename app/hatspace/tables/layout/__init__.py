"""Which table of a file is read, where its data start, and what names its columns."""
