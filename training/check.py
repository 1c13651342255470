"""python -m training.check FOLDER_OR_FILE...

Checks each fight's labels: that they parse, that each figure has its place in the post, and that replaying them gives
just the planted slips and the stated wounds.
"""

import argparse
import re
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from parsers.reading.notation.printer import name_for
from parsers.reading.sheets.finder import find_sheets
from parsers.reading.text.zones import split_lines
from pbp.auditor import audit_thread
from pbp.model.audit import ENTRANCE, Audit
from pbp.model.board import Board
from pbp.model.thread import Post, Thread
from pbp.rules.loading import load_rule_set
from training.corpus import CorpusError, Label, LabelledFight, load_fights
from training.score import score, table
from training.teacher import taught


def audit_as_labelled(fight: LabelledFight) -> Audit:
    """With each post's labels in place of its words, so that the tagger has no part in it."""
    posts = [_in_notation(fight, post, labels) for post, labels in zip(fight.posts, fight.labels, strict=True)]
    sheeted = {sheet.name for sheet in fight.cast}
    entrances = "".join(f"{ENTRANCE}{name_for(name)}\n" for name in fight.aliases if name not in sheeted)
    posts[0] = replace(posts[0], text=entrances + posts[0].text)
    return audit_thread(Thread(tuple(posts)), fight.sheets, Board(fight.rules, moderators=fight.storytellers))


def _in_notation(fight: LabelledFight, post: Post, labels: list[Label]) -> Post:
    sheets = find_sheets(post.text, post.author, load_rule_set(fight.rules).vocabulary)
    rulings = [(line.start, line.end) for line in split_lines(post.text) if line.zone == "ruling"]
    kept = {(start, post.text[start:end] + "\n") for start, end in (*rulings, *(sheet[1:3] for sheet in sheets))}
    moves = [(label.end, label.line) for label in labels if not any(0 <= label.end - end <= 1 for _, end in rulings)]
    return replace(post, text="\n".join(line for _, line in sorted([*moves, *kept], key=lambda each: each[0])))


def untied_figures(fight: LabelledFight) -> Iterator[str]:
    """A 0 or a 1 may go without saying, and so may what a label before it has given."""
    for post, tied, earlier in taught(fight).untied:
        given = {int(number) for line in earlier for number in re.findall(r"\d+", line)}
        if lacking := [each.figure.value for each in tied.untied if abs(each.figure.value) not in (0, 1, *given)]:
            yield f"untied: post {post}: the text above lacks {lacking}: {tied.label.line}"


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("places", nargs="+", type=Path)
    try:
        fights = load_fights(*parser.parse_args(arguments).places)
    except CorpusError as error:
        print(error)
        return 1
    scores, is_sound = [score(fight, audit_as_labelled(fight)) for fight in fights], True
    for fight, own in zip(fights, scores, strict=True):
        untied = list(untied_figures(fight))
        is_sound &= not (untied or own.counts["false"])
        if faults := [*untied, *(fault for fault in own.faults if not fault.startswith("other"))]:
            print(fight.name, *faults, sep="\n    ")
    print(table(scores))
    return int(not is_sound)


if __name__ == "__main__":
    sys.exit(main())
