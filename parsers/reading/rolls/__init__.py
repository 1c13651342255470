"""Tokens to rolls. Start at `assembling`."""
