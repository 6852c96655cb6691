"""Making, keeping and stepping through a lesson."""
