"""pbp's audit of a generated fight, held against the generator's own answers."""

from dataclasses import dataclass

from parsers.forums.documents import parse_thread
from pbp.auditor import audit_thread
from pbp.model.board import Board
from pbp.sheets.files import sheets_from
from tests.generator.cast import STORYTELLER
from tests.generator.sources import SOURCES

KINDS = ("false mistake", "wrong final state", "slip not reported once", "slip only asked about")
FALSE_MISTAKE, WRONG_STATE, SLIP_MISSED, ONLY_ASKED = KINDS


@dataclass(frozen=True)
class Fault:
    kind: str
    detail: str


def source_for(seed):
    """Each kind in turn, for legal fights and for each slip alike."""
    return list(SOURCES)[seed // 2 % len(SOURCES)]


def audit_of(fight, documents):
    sheets = sheets_from("sheets.txt", fight.sheets.encode()) if fight.sheets else ()
    return audit_thread(parse_thread(documents), sheets, Board(rules=fight.rules, moderators=(STORYTELLER,)))


def faults(fight, audit):
    return [*_wrong_mistakes(fight.slip, audit), *_wrong_standings(comparable(fight, audit), audit)]


def comparable(fight, audit):
    """The generator's standings, less those in a pack's fight that pbp calls unsure."""
    unsure = {standing.name for standing in audit.standings if standing.unsure and fight.setup}
    return {name: right for name, right in (fight.standings or {}).items() if name not in unsure}


def _wrong_mistakes(slip, audit):
    others = list(audit.mistakes)
    if slip:
        found = [mistake for mistake in others if (mistake.post, mistake.rule) == (slip.post, slip.rule)]
        on_its_post = found or [mistake for mistake in others if mistake.post == slip.post][:1]
        others = [mistake for mistake in others if mistake not in found]
        asked = [each for each in audit.findings if each.question and (each.post, each.rule) == (slip.post, slip.rule)]
        if asked and not found:
            yield Fault(ONLY_ASKED, f"{slip.rule} in post {slip.post}: {asked[0].question.text}")
        elif len(found) != 1:
            reported = ", ".join(mistake.rule for mistake in on_its_post) or "nothing"
            yield Fault(SLIP_MISSED, f"{slip.rule} in post {slip.post}, reported as {reported}")
    for mistake in others:
        yield Fault(FALSE_MISTAKE, f"{mistake.rule} in post {mistake.post}: {mistake.message}")


def _wrong_standings(expected, audit):
    standings = {standing.name: standing for standing in (*audit.standings, *audit.onlookers)}
    for name, right in expected.items():
        found = {key: getattr(standings.get(name), key, None) for key in right}
        wrong = [f"{key} {found[key]}, not {value}" for key, value in right.items() if not _fits(found[key], value)]
        if wrong:
            yield Fault(WRONG_STATE, f"{name} has {'; '.join(wrong)}")


def _fits(found, right):
    return found in right if isinstance(right, tuple) else found == right
