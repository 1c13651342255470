"""Drafts as whole posts: story, quotes, and mechanics in each player's favourite brackets."""

from dataclasses import dataclass
from typing import Literal

from tests.generator.story import paragraph

PARAGRAPH = 4  # sentences


@dataclass(frozen=True)
class Block:
    kind: Literal["story", "mechanics", "spoiler", "quote", "markup"]  # markup is already in the forum's own
    text: str


@dataclass(frozen=True)
class Post:
    author: str
    blocks: tuple[Block, ...]


def write_up(scene, story):
    names = [fighter.name for fighter in scene.cast]
    posts = []
    for draft in scene.drafts:
        blocks = []
        if posts and scene.maybe(0.05):
            blocks.append(Block("quote", posts[-1].blocks[-1].text))
        sentences = scene.chance.randint(0, 2 * story)
        for done in range(0, sentences, PARAGRAPH):
            blocks.append(Block("story", paragraph(scene.chance, names, min(PARAGRAPH, sentences - done))))
        blocks.append(_mechanics(draft.lines, "none" if draft.plain else scene.voices[draft.author].zone))
        posts.append(Post(draft.author, tuple(blocks)))
    return posts


def _mechanics(lines, zone):
    text = "\n".join(lines)
    if zone == "spoiler":
        return Block("spoiler", text)
    if any(line.startswith("((") for line in lines):
        return Block("mechanics", text)
    wrapped = {
        "none": text,
        "parentheses": "\n".join(f"(( {line} ))" for line in lines),
        "block": f"(({text}))",
        "brackets": "\n".join(f"[{line}]" for line in lines),
        "ooc": f"OOC: {text}",
    }
    return Block("mechanics", wrapped[zone])
