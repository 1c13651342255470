"""The time to audit one hostile post, at two lengths. Run it with `python -m benchmarks.hostile`.

Ten times the text should take about ten times as long. A pattern that backtracks would take a hundred times.
"""

from time import process_time

from parsers.forums.documents import parse_thread
from parsers.reading.thread import BOOKMARKS
from pbp.auditor import audit_thread
from pbp.model.board import Board
from pbp.report.render import render
from pbp.sheets.files import sheets_from

SMALL, LARGE = 10_000, 100_000
SHEETS = "\n\n".join(
    f"Name: {name}\nPlayer: {account}\nBreed: Metis\nStrength 3, Dexterity 3, Stamina 3, Wits 2\nBrawl 3, Dodge 2\n"
    "Rage 5, Gnosis 3, Willpower 4"
    for name, account in (("Ilo", "mothwing"), ("Dov", "tallgrass"))
)
RUNS = {  # how the post opens, and what it then repeats
    "open parentheses": ("Claw at Dov: ", "("),
    "open brackets": ("Claw at Dov: ", "["),
    "paired brackets": ("Claw at Dov: ", "[(1)]"),
    "spoilers": ("", "[spoiler]\n7\n[/spoiler]\n"),
    "unclosed tags": ("", "[quote][b]7"),
    "quotation marks": ("Claw at Dov: ", '"a '),
    "digits": ("Claw at Dov: ", "7"),
    "faces": ("Claw at Dov, diff 6: ", "7, "),
    "plus signs": ("Claw at Dov: Dex 4 ", "+"),
    "one long sum": ("Claw at Dov: Dex 4 ", "+ 1 "),
    "one long chain": ("Claw at Dov: 8", "/2 = 4"),
    "spaces": ("Claw at Dov: Dex 4", " " * 999 + "+"),
    "names": ("", "Ilo and Dov "),
    "traits": ("", "Strength 3, "),
    "attacks on one line": ("", "Claw at Dov: Dex 4 + Brawl 3 = 7/2 = 4 successes. "),
    "attacks on many lines": ("", "Claw at Dov: Dex 4 + Brawl 3 = 7/2 = 4 successes\n"),
    "whole exchanges": ("", "Ilo claws Dov: 7 dice, 4 sux\nDamage: 11 dice, 6 agg\nDov soaks: 6 dice, 3 sux\n"),
    "spends": ("", "Ilo spends 1 Rage. "),
}


def hostile_times() -> dict[str, tuple[float, float]]:
    return {name: _best(*run) for name, run in RUNS.items()}


def _best(opening: str, repeated: str) -> tuple[float, float]:
    """Turn about, and the short post ten times over, so that a busy machine slows both alike."""
    times = LARGE // SMALL
    runs = [
        (_seconds(opening, repeated, SMALL, times) / times, _seconds(opening, repeated, LARGE, 1)) for _ in range(3)
    ]
    short, long = (min(column) for column in zip(*runs, strict=True))
    return short, long


def _seconds(opening: str, repeated: str, length: int, times: int) -> float:
    sheets = sheets_from("sheets.txt", SHEETS.encode())
    post = opening + repeated * ((length - len(opening)) // len(repeated))
    documents = [("post.txt", f"=== mothwing\n{post}".encode())]
    began = process_time()
    for _ in range(times):
        BOOKMARKS.forget()
        render(audit_thread(parse_thread(documents), sheets, Board("diceless")), "text")
    return process_time() - began


if __name__ == "__main__":
    for name, run in RUNS.items():
        short, long = _best(*run)
        print(f"{name:24}{short * 1000:9.1f} ms{long * 1000:10.1f} ms{long / short:7.1f}x", flush=True)
