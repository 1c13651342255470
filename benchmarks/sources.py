"""The time to read a thread from each kind of source, at two sizes. Run it with `python -m benchmarks.sources`."""

import json
from time import process_time

from parsers.forums.documents import parse_thread
from tests.parsers.forums.samples import comment, page, reddit_json, row

SIZES = 2_000, 19_000
PAGE_SIZE = 15
LINES = ["The reeds part, and she comes through them low and fast, with the tide at her heels."] * 5 + [
    "[spoiler=OOC]Claw at Ivo: [b]Dex 4[/b] + Brawl 3 = 7 dice [7, 2, 9, 1, 6, 4, 8] = 3 successes[/spoiler]"
]


def board_pages(posts: int) -> list[str]:
    rows = [row(number, "<br>".join(LINES)) for number in range(1, posts + 1)]
    return [
        page(*rows[first : first + PAGE_SIZE], number=number, total=posts, size=PAGE_SIZE)
        for number, first in enumerate(range(0, posts, PAGE_SIZE), 1)
    ]


def reddit(posts: int) -> list[str]:
    return [json.dumps(reddit_json(*(comment(f"c{n}", at=n, body="\n\n".join(LINES)) for n in range(1, posts))))]


def transcript(posts: int) -> list[str]:
    return ["\n".join(["=== Oda", *LINES] * posts)]


def milliseconds_a_post(files: list[str]) -> float:
    documents = [("sample", text.encode()) for text in files]
    times = []
    for _ in range(3):
        start = process_time()
        thread = parse_thread(documents)
        times.append((process_time() - start) * 1000 / len(thread.posts))
    return min(times)


if __name__ == "__main__":
    for source in (board_pages, reddit, transcript):
        figures = (f"{milliseconds_a_post(source(size)):.2f} ms a post at {size:,}" for size in SIZES)
        print(f"{source.__name__:12}", *figures, sep="   ")
