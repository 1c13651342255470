"""Who is in the fight, and who did what."""
