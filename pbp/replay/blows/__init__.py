"""A blow, from the attack to the health box."""
