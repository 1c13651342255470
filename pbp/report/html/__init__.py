"""The combat log."""
