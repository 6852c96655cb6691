"""From a user's file to named columns."""
