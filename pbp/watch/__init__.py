"""Polling live threads, and replying to them."""
