"""Seeded fights with known answers. The arithmetic is the generator's own: nothing here imports pbp or parsers.

`playing.generate(seed)` plays a fight, `voices` words it, and `sources` saves it as each kind of file.
"""
