"""Reading and writing files that people keep by hand."""
