"""Reddit's JSON, pages and API."""
