"""Two classes in the plane (ESL 2.3)."""
