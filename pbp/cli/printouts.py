"""What the archive's commands print, as text and as JSON data."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from pbp.archive.careers import Career
from pbp.archive.differences import state_in_words
from pbp.archive.fights import ListedFight
from pbp.archive.kinship import Kinship
from pbp.archive.record import StoredFight
from pbp.archive.store import Added, Found
from pbp.model.game import DAMAGE_TYPES, POINTS
from pbp.report.escapes import plain
from pbp.report.wording import counted, listed

Json = dict[str, Any]
MOST_SLIPS = 5


def fight_lines(fight: ListedFight) -> Iterator[str]:
    facts = [counted(fight.posts, "post"), counted(fight.mistakes, "mistake"), f"{fight.rules} rules"]
    facts += [] if fight.complete else ["incomplete"]
    yield f"{fight.id:>4}  {fight.ended:%Y-%m-%d}  {plain(fight.title)} ({plain(', '.join(facts))})"
    if fight.characters:
        yield f"{'':18}{plain(', '.join(fight.characters))}"


def found_lines(found: Found) -> Iterator[str]:
    yield next(fight_lines(found.fight))
    for hit in found.hits:
        when = " (before an edit)" if hit.earlier else ""
        yield f"{'':6}Post {hit.number}, {plain(hit.author)}{when}: {plain(hit.excerpt)}"


def added_lines(added: Added) -> Iterator[str]:
    fight = added.fight
    counts = ((added.posts.edited, "edited"), (added.posts.gone, "gone"), (added.posts.erased, "erased"))
    facts = [counted(fight.posts, "post")]
    if added.status == "updated":
        facts += [f"{number} {what}" for number, what in ((added.posts.new, "new"), *counts) if number]
    facts.append(counted(fight.mistakes, "mistake"))
    lacks = "" if fight.complete else f" Incomplete: it lacks {listed(added.audit.thread.missing)}."
    yield plain(f"{added.status.capitalize()}: fight {fight.id}, {fight.title} ({', '.join(facts)}).{lacks}")
    if added.kept_sheets:
        names = plain(listed(added.kept_sheets))
        yield f"  It keeps the sheets that it began with for {names}. To use the new ones, add it with --afresh."
    if added.kept_rules:
        yield "  It keeps the rules that it began with. To use today's, add it with --afresh."
    for finding in added.changes.of_mistakes.gained:
        yield f"  Now a mistake, in post {finding.post}: {plain(finding.message)}"
    for finding in added.changes.of_mistakes.lost:
        yield f"  No longer a mistake, in post {finding.post}: {plain(finding.message)}"


def kin_line(fight: ListedFight, tie: Kinship) -> str:
    advice = f"If so, forget the new one and add it again with --into {fight.id}."
    return "  " + plain(f"It may be more of fight {fight.id}, {fight.title}. {tie.why} {advice}")


def career_lines(career: Career, fights: Sequence[ListedFight]) -> Iterator[str]:
    yield f"{plain(career.name)}: {counted(len(fights), 'fight')}, {counted(career.falls, 'fall')}"
    yield plain(f"After fight {career.last_fight}: {state_in_words(career.present)}. {career.present.recovery}").strip()
    yield f"Damage dealt: {counted(career.dealt, 'level')}. Damage taken: {counted(career.taken, 'level')}."
    slips = ", ".join(f"{plain(rule)} ({count})" for rule, count in career.slips[:MOST_SLIPS])
    yield f"Commonest slips: {slips}." if slips else "No slips."
    yield ""
    yield from (next(fight_lines(fight)) for fight in fights)


def version_lines(record: StoredFight, number: int) -> Iterator[str]:
    entry = record.entries[number - 1]
    state = " (erased)" if entry.post.deleted else " (gone from the thread)" if entry.gone else ""
    yield f"Post {number}, {plain(entry.post.author)}{state}"
    for count, version in enumerate(() if entry.post.deleted else entry.versions, 1):
        yield f"\nVersion {count}, first seen {version.seen:%Y-%m-%d %H:%M} UTC"
        yield from (f"  {plain(line)}".rstrip() for line in version.text.splitlines())


def fight_json(fight: ListedFight) -> Json:
    return asdict(fight) | {"began": fight.began.isoformat(), "ended": fight.ended.isoformat()}


def found_json(found: Found) -> Json:
    matches = [
        {"post": hit.number, "author": hit.author, "url": hit.url, "excerpt": hit.excerpt, "earlier": hit.earlier}
        for hit in found.hits
    ]
    return fight_json(found.fight) | {"matches": matches}


def career_json(career: Career, fights: Sequence[ListedFight]) -> Json:
    present = {key: getattr(career.present, key) for key in (*DAMAGE_TYPES, *POINTS, "condition", "unsure")}
    return asdict(career) | {
        "fights": [fight_json(fight) for fight in fights],
        "slips": dict(career.slips),
        "present": present,
    }


def versions_json(record: StoredFight, number: int) -> Json:
    entry = record.entries[number - 1]
    versions = [{"seen": v.seen.isoformat(), "text": v.text} for v in entry.versions if not entry.post.deleted]
    state = {"gone": entry.gone, "erased": entry.post.deleted}
    return {"post": number, "author": entry.post.author, **state, "versions": versions}
