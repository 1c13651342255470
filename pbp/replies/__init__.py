"""The replies that a fight has had, and what the next one must say. The watcher and the page share them."""
