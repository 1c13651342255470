"""Threads written and labelled by models that had not seen the reader. docs/figures.md has the method."""
