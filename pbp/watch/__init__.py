"""Following live threads, and answering them."""
