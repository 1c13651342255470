"""A fight with one mechanics line's words turned to nonsense. Its figures, signs and brackets stay."""

import re
from dataclasses import replace


def mechanics_lines(posts):
    """The place of each: its post, its block, and its line in the block."""
    return [
        (at, block_at, line_at)
        for at, post in enumerate(posts)
        for block_at, block in enumerate(post.blocks)
        if block.kind in ("mechanics", "spoiler") and "Name:" not in block.text
        for line_at, line in enumerate(block.text.split("\n"))
        if re.search(r"[^\W\d_]", line)
    ]


def garbled(posts, place, chance):
    at, block_at, line_at = place

    def nonsense(word):
        return "".join(chance.choice("qxzvkj") for _ in range(max(len(word[0]), 4)))

    blocks = list(posts[at].blocks)
    lines = blocks[block_at].text.split("\n")
    lines[line_at] = re.sub(r"(?!OOC)\b[^\W\d_]+|(?<=\d)[^\W\d_]+", nonsense, lines[line_at])
    blocks[block_at] = replace(blocks[block_at], text="\n".join(lines))
    return [*posts[:at], replace(posts[at], blocks=tuple(blocks)), *posts[at + 1 :]]
