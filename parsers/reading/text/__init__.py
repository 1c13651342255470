"""From a post's text to sentences of tokens."""
