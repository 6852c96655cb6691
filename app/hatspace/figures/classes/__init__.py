"""Two classes in the plane, and the boundaries between them (ESL Figures 2.1 to 2.3)."""
