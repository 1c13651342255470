"""What all rolls share: a pool is set beside the rules' own, and then its successes are counted."""
