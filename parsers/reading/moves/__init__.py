"""From tagged tokens to moves, one decision a module."""
