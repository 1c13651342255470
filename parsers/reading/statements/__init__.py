"""What a sentence says in game terms, other than its rolls: one module a topic."""
