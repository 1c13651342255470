"""Seeded fights with known answers. The arithmetic is the generator's own: nothing here imports pbp or parsers.

`playing.generate(seed)` plays a free-for-all, and `playing.pack_fight(seed)` a pack against the Storyteller's
`enemies`. `voices` words a fight, and `sources` saves it as each kind of file.
"""
