"""Run one job on the thread saved in this folder, and print its processor seconds and the process's peak megabytes.

Each job's imports are left out of its time, as the cold start has a measure of its own.
"""

import re
import resource
import sys
from collections.abc import Callable
from pathlib import Path
from time import process_time


def audit(posts: str, rules: str, moderator: str) -> float:
    """From the files to the finished report."""
    import pbp

    def reported(source: Path) -> int:
        found = pbp.audit(source, rules=rules, sheets="sheets.txt", moderators=moderator)
        pbp.render(found)
        return len(found.posts)

    Path("first.txt").write_text("=== someone\nRound 1\n")
    reported(Path("first.txt"))  # pbp imports lazily
    began = process_time()
    if (read := reported(Path("pages"))) != int(posts):
        raise AssertionError(f"read {read} posts of {posts}")
    return process_time() - began


def soup(*_: object) -> float:
    from bs4 import BeautifulSoup

    began = process_time()
    for page in Path("pages").iterdir():
        BeautifulSoup(page.read_text(encoding="utf-8"), "html.parser")
    return process_time() - began


def command(*arguments: str) -> float:
    """Any of pbp's commands, with its imports."""
    from pbp.cli import main

    sys.argv[1:] = arguments
    try:
        main()
    except SystemExit as end:
        if end.code:
            raise
    return process_time()


def peak_megabytes() -> float:
    status = Path("/proc/self/status")
    if status.exists():  # on Linux, getrusage would count the parent's peak too
        return int(re.findall(r"VmHWM:\s*(\d+)", status.read_text())[0]) * 1024 / 1e6
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


if __name__ == "__main__":
    jobs: dict[str, Callable[..., float]] = {"audit": audit, "soup": soup, "command": command}
    print(jobs[sys.argv[1]](*sys.argv[2:]), peak_megabytes())
