"""A search of 5,000 archived fights against the same search of 50. Run it with `python benchmarks/search.py`.

One fight is audited, and stored again and again with its own title, dates and made-up story. Each search opens the
archive, as `pbp archive search` does. Python's start-up is left out, since it would hide the difference.
"""

import random
import tempfile
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from itertools import accumulate
from pathlib import Path
from time import perf_counter
from typing import Any

from pbp.archive.record import StoredFight
from pbp.archive.store import Archive
from pbp.demo import demo_fight

SMALL, LARGE = 50, 5_000
POSTS = 8  # of the demo fight
REPEATS = 60
START = datetime(2012, 1, 1, tzinfo=UTC)
NEEDLE = "wolfsbane"  # in one fight of each archive
WORDS = [f"w{rank}x" for rank in range(20_000)]
WEIGHTS = list(accumulate(1 / rank for rank in range(1, len(WORDS) + 1)))  # as in prose, a few words are everywhere


def search_ratio(small: int = SMALL, large: int = LARGE) -> float:
    """The worst ratio of any of the searches."""
    return max(slow / fast for fast, slow in search_times(small, large).values())


def search_times(small: int = SMALL, large: int = LARGE, repeats: int = REPEATS) -> dict[str, tuple[float, float]]:
    """For each search, its best time in seconds in the small archive and in the large."""
    with tempfile.TemporaryDirectory() as folder:
        model = _model(Path(folder, "model.db"))
        paths = [_build(Path(folder, f"{size}.db"), model, size) for size in (small, large)]
        return {name: _times(paths, query, repeats) for name, query in _searches(model).items()}


def _searches(model: StoredFight) -> dict[str, dict[str, Any]]:
    """Each finds as many fights in both archives, so that the same work is being compared."""
    character, account = model.audit.standings[0].name, model.thread.posts[1].author
    return {
        "a word in one fight": {"words": NEEDLE},
        "a word in every fight": {"words": WORDS[0]},
        "a rare and a common word": {"words": f"{WORDS[0]} {NEEDLE}"},
        "a word in none": {"words": "zeppelin"},
        "character": {"character": character},
        "account and word": {"account": account, "words": WORDS[1]},
        "rule": {"rule": model.audit.findings[0].rule},
        "dates": {"start": date(2012, 1, 10), "end": date(2012, 1, 20)},
    }


def _model(path: Path) -> StoredFight:
    thread, sheets, board = demo_fight()
    with Archive(path) as archive:
        return archive.record(archive.add(replace(thread, posts=thread.posts[:POSTS]), sheets, board).fight.key)


def _build(path: Path, model: StoredFight, size: int) -> Path:
    chance = random.Random(5)
    with Archive(path) as archive, archive.transaction():
        for number in range(size):
            archive.restore(variant(model, number, chance))
    return path


def variant(model: StoredFight, number: int, chance: random.Random) -> StoredFight:
    def entry(place: int) -> Any:
        old = model.entries[place]
        story = chance.choices(WORDS, cum_weights=WEIGHTS, k=40) + [NEEDLE] * (number == SMALL // 2 and place == 1)
        posted = START + timedelta(days=number, hours=place)
        return replace(old, post=replace(old.post, text=f"{old.post.text}\n{' '.join(story)}", posted=posted))

    heading = replace(model.heading, key=f"text:fight {number}", title=f"Fight {number}")
    return replace(model, heading=heading, entries=tuple(map(entry, range(len(model.entries)))))


def _times(paths: list[Path], query: dict[str, Any], repeats: int) -> tuple[float, float]:
    # Turn about, so that a busy machine slows both alike.
    runs = [[_time(path, query) for path in paths] for _ in range(repeats)]
    (small, found), (large, also_found) = (min(column) for column in zip(*runs, strict=True))
    if found != also_found:
        raise AssertionError(f"{query} found {found} fights in one archive and {also_found} in the other")
    return small, large


def _time(path: Path, query: dict[str, Any]) -> tuple[float, int]:
    began = perf_counter()
    with Archive(path, read_only=True) as archive:
        found = archive.search(**query)
    return perf_counter() - began, len(found)


if __name__ == "__main__":
    for name, (fast, slow) in search_times().items():
        print(f"{name:26}{fast * 1000:7.2f} ms{slow * 1000:7.2f} ms{slow / fast:6.2f}x")
