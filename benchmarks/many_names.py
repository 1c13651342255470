"""The time to audit a thread in which every post brings in new characters: `python -m benchmarks.many_names`."""

from itertools import product
from random import Random
from time import process_time

from pbp.auditor import audit_thread
from pbp.model.board import Board
from pbp.model.thread import Post, Thread
from pbp.report.render import render

FEW, MANY = 1_000, 4_000
_SYLLABLES = ("ka", "lo", "mir", "tu", "ven", "so", "dra", "pel", "ni", "zu", "bor", "ek", "fa", "gri", "hul", "yo")


def crowd(size: int) -> Thread:
    """Each pair has its own account. Half write in the notation and half freely, and some mark a round."""
    names = ["".join(parts).title() for parts in Random(0).sample(list(product(_SYLLABLES, repeat=4)), size)]
    posts = []
    for number, (actor, target) in enumerate(zip(names[::2], names[1::2], strict=True), 1):
        blow = f"attacks {target} with claw: 7 dice," if number % 2 else f"claws {target}: Dex 4 + Brawl 3 = 7/2 ="
        marker = f"Round {number // 10 + 1}\n" if number % 10 == 1 else ""
        order = "".join(f"{name} has initiative {number % 15 + 3}\n" for name in (actor, target))
        text = f"{marker}{order}{actor} {blow} 4 successes"
        posts.append(Post(f"player{number}", text, number))
    return Thread(tuple(posts))


def names_seconds(size: int) -> float:
    thread, board = crowd(size), Board("diceless", moderators=("keeper",))
    audit_thread(crowd(4), (), board)  # loads the model
    began = process_time()
    render(audit_thread(thread, (), board), "bbcode")
    return process_time() - began


if __name__ == "__main__":
    for size in (FEW, MANY):
        print(f"{size:,} names: {names_seconds(size):.2f} s", flush=True)
