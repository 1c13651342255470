"""python -m training.check FOLDER_OR_FILE...

Checks each fight's labels: that they parse, that their figures are in the post, and that replaying them gives just the
planted slips and the stated wounds.
"""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from parsers.reading.notation.parser import parse_move
from parsers.reading.text.lexicon import Lexicon
from parsers.reading.text.zones import split_lines
from parsers.reading.statements.rulings import ruling_on_post
from pbp.model.action import Reading
from pbp.model.board import Board
from pbp.model.thread import Thread
from pbp.replay.rulings import posted_rulings
from pbp.replay.walk import Replay
from pbp.rules.homid import with_homid_ratings
from pbp.rules.loading import load_rule_set
from training.corpus import CorpusError, LabelledFight, fight_files, load_fight

_WORDS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty".split()


def missing_figures(fight: LabelledFight) -> Iterator[str]:
    for post, labels in zip(fight.posts, fight.labels, strict=True):
        for label in labels:
            text = post.text[label.start : label.end].lower()
            there = Counter(int(n) for n in re.findall(r"\d+", text))
            there.update(_WORDS.index(w) for w in re.findall(r"[a-z]+", text) if w in _WORDS)
            there.update(int(n) or 10 for run in re.findall(r"\d{3,}", text) for n in re.findall(r"10|\d", run))
            there[10] += there[0]
            line = re.sub(r"action \d", "", label.line)
            for name in sorted(fight.aliases, key=len, reverse=True):
                line = line.replace(name, "")
            wanted = Counter(int(n) for n in re.findall(r"\d+", line))
            if lacking := [n for n in wanted - there if n > 1]:
                yield f"post {post.number}: the text above this label lacks {lacking}: {label.line}"


def faults_in(fight: LabelledFight) -> Iterator[str]:
    yield from missing_figures(fight)
    rules = load_rule_set(fight.rules)
    lexicon, readings = Lexicon(rules.vocabulary, fight.cast), []
    for post, labels in zip(fight.posts, fight.labels, strict=True):
        text, moves = "", []
        for label in labels:
            for move in parse_move(label.line, len(text), lexicon, fight.named):
                if re.search(r"(?im)^\W*(st )?ruling:.*\n?\Z", post.text[label.start : label.end]):
                    move.notes |= {"ruled"}
                elif move.kind == "heals":
                    move.kind = "healing"
                moves += [move] if move.kind not in ("out", "enter") else []
            text += label.line + "\n"
        moves += [
            r for line in split_lines(post.text) if line.zone == "ruling" and (r := ruling_on_post(line, post.text))
        ]
        readings.append(Reading(replace(post, text=text), tuple(moves)))
    board, thread = Board(fight.rules, moderators=fight.storytellers), Thread(tuple(each.post for each in readings))
    cast = [with_homid_ratings(sheet, rules.forms) for sheet in fight.cast]
    audit = Replay(readings, cast, rules, board, posted_rulings(thread, readings, board.moderators)).run()
    for mistake in audit.mistakes:
        if (mistake.post, mistake.rule) not in fight.slips:
            yield f"post {mistake.post}: unplanned {mistake.rule}: {mistake.quote}\n    {mistake.message}"
    for post, rule in fight.slips:
        if not any((each.post, each.rule) == (post, rule) for each in audit.findings):
            yield f"post {post}: the planted {rule} slip is not found"
    for each in audit.standings:
        got = {kind: getattr(each, kind) for kind in ("bashing", "lethal", "aggravated")}
        if fight.wounds.get(each.name, got) != got:
            yield f"{each.name} ends with {got}"


def main(places: list[str]) -> int:
    faulty = 0
    for path in fight_files(*map(Path, places)):
        try:
            fight = load_fight(path)
            faults, size = list(faults_in(fight)), f"{len(fight.posts)} posts"
        except CorpusError as error:
            faults, size = [str(error)], "not read"
        faulty += bool(faults)
        print(f"{path.name} ({size}): {'' if faults else 'ok'}", *faults, sep="\n  ")
    return int(bool(faulty))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
