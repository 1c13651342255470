"""python -m training.score FOLDER_OR_FILE... [-v]

Audits labelled fights from their posts alone, and sets the result beside the labels.
"""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from parsers.reading.tagger.model import MODEL, load_model
from pbp.auditor import audit_thread
from pbp.model.audit import Audit, AuditedAction
from pbp.model.board import Board
from pbp.model.move import COMBAT, Initiative, Roll
from pbp.model.thread import Thread
from training.corpus import LabelledFight, load_fights

_ROLLS = (Initiative, *COMBAT)
# Each row's name, what it counts, out of what, and on what scale.
ROWS = (
    ("Fights with a false accusation, %", "accused fights", "fights", 100),
    ("Slips called a mistake, %", "called", "slips", 100),
    ("Slips called or asked about, %", "raised", "slips", 100),
    ("Other findings in 20 posts", "other", "posts", 20),
    ("Rolls read right, actor included, %", "rolls right", "rolls", 100),
    ("Final wounds right, %", "wounds right", "wounds", 100),
    ("Final wounds wrong and not marked unsure, %", "wounds misstated", "wounds", 100),
)


@dataclass
class Score:
    counts: Counter[str] = field(default_factory=Counter)
    faults: list[str] = field(default_factory=list)


def score(fight: LabelledFight, audit: Audit) -> Score:
    result = Score(Counter(fights=1, posts=len(fight.posts)))
    for part in (_score_findings, _score_rolls, _score_wounds):
        part(fight, audit, result)
    return result


def _score_findings(fight: LabelledFight, audit: Audit, result: Score) -> None:
    """A mistake on the right post under the wrong rule is a false one."""
    slips = Counter(fight.slips)
    mistakes = Counter((each.post, each.rule) for each in audit.mistakes)
    others = Counter((each.post, each.rule) for each in audit.findings if each.level != "mistake")
    uncalled, false = slips - mistakes, mistakes - slips
    missed = uncalled - others
    result.counts.update(slips=slips.total(), called=(slips - uncalled).total(), raised=(slips - missed).total())
    result.counts.update({"other": (others - uncalled).total(), "false": false.total(), "accused fights": bool(false)})
    for each in audit.findings:
        if (each.post, each.rule) in (false if each.level == "mistake" else others - uncalled):
            what = "false" if each.level == "mistake" else "other"
            result.faults.append(f"{what}: post {each.post} {each.rule}: {each.quote!r}: {each.message}")
    result.faults += [f"{'missed' if slip in missed else 'only asked'}: post {slip[0]} {slip[1]}" for slip in uncalled]


def _labelled_rolls(fight: LabelledFight) -> Iterator[tuple[int, Roll, str]]:
    for post, labels in zip(fight.posts, fight.labels, strict=True):
        for label in labels:
            move = label.moves[0]
            if isinstance(move, _ROLLS) and (move.pool or move.faces or move.successes):
                yield post.number, move, label.line


def _has_its_figures(read: AuditedAction, move: Roll) -> bool:
    faces = tuple(face.value or 10 for face in move.faces)
    stated = (
        (read.pool, move.pool and move.pool.value),
        (read.dice, faces or None),
        (read.successes, move.successes and move.successes.value),
    )
    return read.kind == move.kind and all(wanted is None or got == wanted for got, wanted in stated)


def _score_rolls(fight: LabelledFight, audit: Audit, result: Score) -> None:
    """A character with no sheet may go by any name, so long as it is one name and nobody else's."""
    rolls, unmatched = list(_labelled_rolls(fight)), {post.post.number: list(post.actions) for post in audit.posts}
    names: dict[str | None, str | None] = {sheet.name: sheet.name for sheet in fight.cast}
    pairs = (
        (move.actor, read.actor) for post, move, _ in rolls for read in unmatched[post] if _has_its_figures(read, move)
    )
    for (labelled, given), _ in Counter(pairs).most_common():
        if labelled not in names and given not in (*names.values(), None, *fight.storytellers):
            names[labelled] = given
    for post, move, line in rolls:
        alike = [read for read in unmatched[post] if _has_its_figures(read, move)]
        if right := next((read for read in alike if read.actor == names.get(move.actor, "")), None):
            unmatched[post].remove(right)
        else:
            result.faults.append(f"{f'given to {alike[0].actor}' if alike else 'misread'}: post {post}: {line}")
        result.counts.update({"rolls": 1, "rolls right": bool(right)})


def _score_wounds(fight: LabelledFight, audit: Audit, result: Score) -> None:
    for standing in (*audit.standings, *audit.onlookers):
        if wanted := fight.wounds.get(standing.name):
            got = {kind: getattr(standing, kind) for kind in wanted}
            right = got == wanted
            result.counts.update(
                {"wounds": 1, "wounds right": right, "wounds misstated": not (right or standing.unsure)}
            )
            result.faults += [] if right else [f"wounds of {standing.name}: labelled {wanted}, and found {got}"]


def audit_as_posted(fight: LabelledFight, model: Path = MODEL) -> Audit:
    board = Board(fight.rules, moderators=fight.storytellers)
    return audit_thread(Thread(tuple(fight.posts)), fight.sheets, board, tagger=load_model(model))


def table(scores: Sequence[Score]) -> str:
    counts = sum((each.counts for each in scores), Counter[str]())
    rows = (row for row in ROWS if counts[row[2]])
    return "\n".join(
        f"{name:46}{scale * counts[some] / counts[of]:6.1f}  {counts[some]}/{counts[of]}"
        for name, some, of, scale in rows
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("places", nargs="+", type=Path)
    parser.add_argument("--model", type=Path, default=MODEL)
    parser.add_argument("-v", action="store_true", help="list each fault")
    options = parser.parse_args()
    scores = []
    for fight in load_fights(*options.places):
        scores.append(score(fight, audit_as_posted(fight, options.model)))
        if options.v and scores[-1].faults:
            print(fight.name, *scores[-1].faults, sep="\n    ")
    print(table(scores))


if __name__ == "__main__":
    main()
