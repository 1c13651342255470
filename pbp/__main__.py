"""`python -m pbp`, for where the `pbp` script is not on the path."""

from pbp.cli import main

main(prog_name="pbp")
