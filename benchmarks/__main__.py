"""Every speed and memory target, from one run: `python -m benchmarks`. Exits 1 if one is missed."""

import platform
import sys
from collections.abc import Iterator
from os import cpu_count
from typing import NamedTuple

from benchmarks.hostile import LARGE as LONG_POST
from benchmarks.hostile import SMALL as SHORT_POST
from benchmarks.hostile import hostile_times
from benchmarks.large_board import FIGHTS, SHEETS, export_and_restore
from benchmarks.many_names import FEW, MANY, names_seconds
from benchmarks.search import LARGE as LARGE_ARCHIVE
from benchmarks.search import SMALL as SMALL_ARCHIVE
from benchmarks.search import search_ratio
from benchmarks.threads import cold_start, second_audits, whole_audits
from benchmarks.watching import LONG, SHORT, pass_seconds
from tests.generator.playing import RULE_SETS


class Row(NamedTuple):
    measure: str
    figure: float
    target: float
    detail: str


def ratio(measure: str, ours: float, theirs: float, target: float, unit: str = "s") -> Row:
    return Row(measure, ours / theirs, target, f"{ours:.3g} {unit} against {theirs:.3g} {unit}")


def rows() -> Iterator[Row]:
    for rules in RULE_SETS:
        small, large, soup = whole_audits(rules, 300, 3_000)
        yield ratio(f"3,000 posts against BeautifulSoup loading them, {rules}", large.seconds, soup.seconds, 0.5)
        yield ratio("  time against 300 posts", large.seconds, small.seconds, 11)
        yield ratio("  peak memory against 300 posts", large.megabytes, small.megabytes, 11, "MB")
        yield Row("  peak memory, MB", large.megabytes, 200, "the whole process")
    yield ratio("Cold start on 15 posts against importing bs4, jinja2, requests", *cold_start(15), 1.3)
    whole, answer, draft = second_audits(1_000)
    yield ratio("Answering a question in 1,000 posts, against the whole audit", answer, whole, 0.2)
    yield ratio("  checking a draft", draft, whole, 0.2)
    search = f"Archive search, {LARGE_ARCHIVE:,} fights against {SMALL_ARCHIVE}"
    yield Row(search, search_ratio(), 2, "the worst of the searches")
    board = export_and_restore()
    yield Row(
        f"Exporting {FIGHTS:,} fights of a board with {SHEETS} sheets, MB", board.export, 300, "the whole process"
    )
    yield Row("  restoring them, MB", board.restore, 300, f"from {board.file:.0f} MB of JSON")
    watching = f"The watcher after an early edit, {LONG} posts against {SHORT}"
    yield ratio(watching, pass_seconds(LONG), pass_seconds(SHORT), round(1.2 * LONG / SHORT))
    crowd = f"A thread with {MANY:,} characters against {FEW:,}"
    yield ratio(crowd, names_seconds(MANY), names_seconds(FEW), 1.5 * MANY / FEW)
    name, (short, long) = max(hostile_times().items(), key=lambda item: item[1][1] / item[1][0])
    hostile = ratio(f"A hostile post of {LONG_POST:,} characters against {SHORT_POST:,}", long, short, 15)
    yield hostile._replace(detail=f"the worst is {name}: {hostile.detail}")


def main() -> int:
    print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {cpu_count()} cores\n")
    print(f"{'Measure':64}{'Figure':>8}{'At most':>9}")
    missed = False
    for row in rows():
        verdict = "met" if row.figure <= row.target else "MISSED"
        missed |= verdict != "met"
        print(f"{row.measure:64}{row.figure:8.2f}{row.target:9g}  {verdict:8}{row.detail}", flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
