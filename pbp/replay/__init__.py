"""Plays a thread's actions in order, and compares what was stated with what the rules give.

Start at `walk`. `handlers` says which function rules on each kind of action, and `findings` gives the verdict on what
they report. Beneath them, each part imports only those listed before it: `state`, `turns`, `rolls`, and then `blows`
and `traits`.
"""
