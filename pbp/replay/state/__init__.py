"""What the replay keeps: the fight, its characters and blows, and the findings so far."""
