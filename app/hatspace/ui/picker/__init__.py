"""The picker of figures, which the Figures menu opens."""
