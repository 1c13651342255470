"""Short labelled threads, mixed at random from corpus/patterns.toml."""

import re
import tomllib
from collections.abc import Iterator
from random import Random
from typing import Any

from pbp.model.sheet import Sheet
from pbp.sheets.files import load_sheets
from training.corpus import CORPUS, FEWEST_WRITERS, LABEL, LabelledFight, parse_fight

_THREADS = 1000
_POSTS = 4
_SLIPS = 0.12  # so that a wrong sum is no reason to doubt a reading
_STORYTELLER = "Warden"
_CAST = CORPUS / "drills" / "cast.txt"


def mixed_threads(seed: int) -> Iterator[LabelledFight]:
    patterns, chance = tomllib.loads((CORPUS / "patterns.toml").read_text(encoding="utf-8")), Random(seed)
    cast = [sheet for sheet in load_sheets([_CAST]) if sheet.player]
    for number in range(_THREADS):
        # Several names, as a feature is kept only if that many writers have it.
        yield parse_fight(f"patterns {number % FEWEST_WRITERS}: {number}", _thread(patterns, cast, chance), _CAST)


def _thread(patterns: dict[str, Any], cast: list[Sheet], chance: Random) -> str:
    rules, pair = chance.choice(("diceless", "rolled")), chance.sample(cast, 2)
    enemy = chance.choice(patterns["enemies"].split(",")).strip()
    text = f"rules: {rules}\nstoryteller: {_STORYTELLER}\nsheets: {_CAST.name}\nwho: {enemy} = {enemy}\n"
    for _ in range(_POSTS):
        actor, other = chance.sample(pair, 2)
        by_storyteller = chance.random() < 0.2
        text += f"=== {_STORYTELLER if by_storyteller else actor.player}\n"
        for _ in range(chance.randint(1, 2)):
            pattern = chance.choice(patterns["rulings"]) if by_storyteller else _players(patterns, rules, chance)
            slots = {"a": actor.name.split()[0], "t": other.name.split()[0], "o": enemy, **_figures(rules, chance)}
            picked = re.sub(r"<([^<>]*\|[^<>]*)>", lambda either: chance.choice(either[1].split("|")), pattern)
            text += picked.format(**slots).replace(f" {LABEL}", f"\n{LABEL}") + "\n"
    return text


def _players(patterns: dict[str, Any], rules: str, chance: Random) -> str:
    if chance.random() < 0.4:
        return str(chance.choice(patterns["statements"]))
    head, label, parts, labelled_parts = chance.choice(patterns["purposes"])
    text, clauses = chance.choice(patterns["halved" if rules == "diceless" else "rolled"]).split(f" {LABEL}")
    text = text.replace("{head}", head).replace("{parts}", parts)
    return f"{text} {LABEL}{label}: {clauses.replace('{parts}', labelled_parts)}"


def _figures(rules: str, chance: Random) -> dict[str, object]:
    def slipped(figure: int) -> int:
        return figure + chance.choice((-1, 1)) if chance.random() < _SLIPS else figure

    x, y, z, difficulty = (
        chance.randint(2, 6),
        chance.randint(3, 5),
        chance.randint(1, 6),
        chance.choice((5, 6, 6, 7, 8)),
    )
    pool = slipped(x + y)
    faces = [chance.randint(1, 10) for _ in range(max(slipped(pool), 4))]
    hits = sum(face >= difficulty for face in faces) - faces.count(1)
    successes = max(slipped((pool + 1) // 2 if rules == "diceless" else hits), 1)
    listed = [str(face) for face in faces]
    return {
        "x": x, "y": y, "z": z, "sum": x + y + z, "p": pool, "d": difficulty, "total": sum(faces),
        "p+z": x + y + z, "z+1": z + 1, "z+2": z + 2,
        "s": successes, "more": successes + 1, "less": successes - 1, "f": ", ".join(listed), "f_": " ".join(listed),
        "f3": ", ".join(listed[:3]), "frest": ", ".join(listed[3:]), "rest": len(faces) - 3,
    }  # fmt: skip
