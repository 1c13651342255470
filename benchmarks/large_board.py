"""The peak memory of exporting and restoring a large board. Run it with `python -m benchmarks.large_board [FIGHTS]`.

One fight is archived under all the board's sheets, and stored again and again with its own title, dates and story.
The export and the restore are the real commands, each in a new process.
"""

import random
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from benchmarks.search import POSTS, variant
from pbp.archive.store import Archive
from pbp.demo import demo_fight

SHEETS, FIGHTS = 500, 5_000


class Costs(NamedTuple):
    export: float  # megabytes at the peak, like `restore`
    restore: float
    file: float  # megabytes of JSON


def export_and_restore(fights: int = FIGHTS) -> Costs:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "config.toml").touch()  # so that the user's own settings play no part
        _build(folder, fights)
        export = _peak(folder, "export", "--db", "board.db", "--out", "all.json")
        restore = _peak(folder, "add", "all.json", "--db", "restored.db")
        with Archive(folder / "restored.db", read_only=True) as archive:
            if len(archive.fights()) != fights:
                raise AssertionError(f"restored {len(archive.fights())} fights of {fights}")
        return Costs(export, restore, (folder / "all.json").stat().st_size / 1e6)


def _build(folder: Path, fights: int) -> None:
    thread, cast, board = demo_fight()
    others = (replace(cast[0], name=f"Walker{n}", player=f"member{n}", nicknames=()) for n in range(SHEETS - len(cast)))
    with Archive(folder / "model.db") as archive:
        added = archive.add(replace(thread, posts=thread.posts[:POSTS]), (*cast, *others), board)
        model = archive.record(added.fight.key)
    chance = random.Random(5)
    with Archive(folder / "board.db") as archive, archive.transaction():
        for number in range(fights):
            archive.restore(variant(model, number, chance))


def _peak(folder: Path, *arguments: str) -> float:
    command = [sys.executable, Path(__file__).with_name("one_job.py"), "command", "archive", *arguments]
    return float(subprocess.check_output(command, cwd=folder).split()[-1])


if __name__ == "__main__":
    costs = export_and_restore(*map(int, sys.argv[1:]))
    print(f"Export {costs.export:.0f} MB, restore {costs.restore:.0f} MB, a file of {costs.file:.0f} MB")
