"""Fights kept in SQLite. `store` and `history` are the ways in; what a new copy changes is worked out by pure parts."""
