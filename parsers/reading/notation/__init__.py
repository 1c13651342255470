"""One plain line for each move. `phrases` is the grammar, and the parser and the printer both follow it."""
