"""Character sheets that are given with a thread, and not posted in it."""
