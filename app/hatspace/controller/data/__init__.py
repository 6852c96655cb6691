"""Changes to the data as a whole: other tables, other units, examples."""
