"""ProBoards' pages, saved or fetched, and other forums' by their selectors."""
