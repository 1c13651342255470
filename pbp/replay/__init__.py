"""Plays a thread's moves in order, and compares what was stated with what the rules give.

Start at `walk`. It asks `players` whose word a move is, and `rulings` what a moderator has made of it. `handlers` says
which function of `blows`, `traits` or `turns` checks each kind of move, and `rolls` is what those share. They change
the `state`, from which `results` are drawn at the end.
"""
