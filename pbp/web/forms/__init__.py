"""Forms that are made from data: a board's house rules and its sheets."""
