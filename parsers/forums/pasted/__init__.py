"""Text copied from a forum, or typed."""
