"""A moderator's decisions on a fight: rulings, corrected moves, and what pbp learns from them."""
