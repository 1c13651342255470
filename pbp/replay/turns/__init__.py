"""What a character may do in one round: actions, splits, order and points."""
