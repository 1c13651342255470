"""A board's settings, and what the page remembers beside them."""
