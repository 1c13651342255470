"""The labelled fights in corpus/, and how the reader's model is made from them and measured on them."""
