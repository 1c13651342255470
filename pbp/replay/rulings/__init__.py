"""A moderator's rulings: which are in force, and what each does to the fight."""
