"""The accounts behind the characters: who plays whom, whose word counts, and the sheets that they post."""
