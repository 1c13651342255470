"""Auditing a batch of written threads, and setting the mistakes found beside their labels."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from parsers.forums.reading import parse_thread
from pbp.auditing import audit_thread
from pbp.model.board import Board
from pbp.sheet_files import load_sheets

BATCHES = sorted(path.parent for path in Path(__file__).parent.glob("*/cast.txt"))
MODERATOR = "Keeper"


@dataclass
class Score:
    name: str
    planted: int
    missed: list  # labels that no mistake matches
    false: list  # mistakes that no label has, by post and rule
    silent: list  # those of the missed that draw no finding on their post and under their rule
    wrong_state: list


def cases_of(folder):
    parts = (tomllib.loads(path.read_text(encoding="utf-8")) for path in sorted(folder.glob("*.toml")))
    return [case for part in parts for case in part["case"]]


def parts_of(case, cast):
    """Its thread, sheets and board."""
    thread = parse_thread([("thread.txt", case["thread"].encode())])
    return thread, _sheets(cast) if case.get("sheets", True) else (), Board(case["rules"], moderators=(MODERATOR,))


def score_batch(folder):
    return [score(case, folder / "cast.txt") for case in cases_of(folder)]


def score(case, cast):
    audit = audit_thread(*parts_of(case, cast))
    labels, found, missed = case.get("mistakes", []), list(audit.mistakes), []
    for label in labels:
        if match := next((mistake for mistake in found if _fits(mistake, label)), None):
            found.remove(match)
        else:
            missed.append(label)
    # Under the right rule, a wrong figure is a miss. Under the wrong rule it is a false accusation as well.
    places = [{key: label[key] for key in ("post", "rule") if key in label} for label in missed]
    for place in places:
        if near := next((mistake for mistake in found if _fits(mistake, place)), None):
            found.remove(near)
    silent = [place for place in places if not any(_fits(finding, place) for finding in audit.findings)]
    return Score(case["name"], len(labels), missed, found, silent, list(_wrong_state(case, audit)))


@cache
def _sheets(cast):
    return load_sheets([cast])


def _fits(mistake, label):
    return all(getattr(mistake, key) in (want if isinstance(want, list) else [want]) for key, want in label.items())


def _wrong_state(case, audit):
    standings = {standing.name: standing for standing in (*audit.standings, *audit.onlookers)}
    for name, wanted in case.get("state", {}).items():
        for key, want in wanted.items():
            got = getattr(standings.get(name), key, None)
            if got != (None if want == "none" else want):
                yield f"{name}'s {key} is {got}, not {want}"
