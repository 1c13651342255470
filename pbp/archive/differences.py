"""How two rulings of one fight differ, for the moderator to see before one replaces the other."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from pbp.archive.search import name_words
from pbp.model.answer import wounds_in_words
from pbp.model.audit import Audit, Standing
from pbp.model.finding import Finding
from pbp.model.game import DAMAGE_TYPES, POINTS


@dataclass(frozen=True, slots=True)
class Differences:
    gained: tuple[Finding, ...] = ()
    lost: tuple[Finding, ...] = ()
    facts: tuple[tuple[str, str, str], ...] = ()  # each as what, before and after

    def __bool__(self) -> bool:
        return bool(self.gained or self.lost or self.facts)

    @property
    def of_mistakes(self) -> "Differences":
        gained, lost = (tuple(f for f in found if f.level == "mistake") for found in (self.gained, self.lost))
        return Differences(gained, lost)


def differences(before: Audit, after: Audit) -> Differences:
    """On the posts that both hold in the same words. Standings are compared only if that is all of them."""
    was, now = (Counter(post.text for post in audit.thread.posts) for audit in (before, after))
    renamed = _renamed(before, after)
    old, new = _findings(before, was & now, renamed), _findings(after, was & now, {})
    facts = [("Rules", before.rules, after.rules), *(_facts(before, after, renamed) if was == now else ())]
    return Differences(_beyond(new, old), _beyond(old, new), tuple(fact for fact in facts if fact[1] != fact[2]))


def wounds_of(standing: Standing) -> str:
    levels: dict[str, int] = {kind: getattr(standing, kind) for kind in DAMAGE_TYPES}
    wounds = wounds_in_words(levels) if standing.essence is None else f"Essence {standing.essence}"
    return wounds + " (not certain)" * standing.unsure


def state_in_words(standing: Standing) -> str:
    points = [
        f"{point.title()} {left}" for point in (*POINTS, "blood") if (left := getattr(standing, point)) is not None
    ]
    return ", ".join([wounds_of(standing), *([standing.condition] if standing.condition != "active" else []), *points])


def _renamed(before: Audit, after: Audit) -> dict[str, str]:
    """Those who go by another name, as "Wren" is "Wren Oakes" once she has a sheet."""
    was, now = ({each.name for each in audit.standings} for audit in (before, after))
    pairs = [(old, new) for old in was - now for new in now - was if _fits(old, new, after) or _fits(new, old, before)]
    uses = Counter(name for pair in pairs for name in pair)
    return {old: new for old, new in pairs if uses[old] == uses[new] == 1}


def _fits(short: str, name: str, audit: Audit) -> bool:
    words = name_words(name)
    return name in audit.called(short) or all(
        any(word.startswith(each) for word in words) for each in name_words(short)
    )


def _findings(audit: Audit, shared: Counter[str], renamed: Mapping[str, str]) -> list[tuple[Hashable, Finding]]:
    """Each with what makes it the same finding, whatever its post's number or this release's wording."""
    texts, left = {}, shared.copy()
    for post in audit.thread.posts:
        if left[post.text] > 0:  # a later post in the same words is a new one
            texts[post.number] = post.text
            left[post.text] -= 1
    found = (finding for finding in audit.findings if finding.post in texts)
    return [
        ((texts[f.post], f.level, f.rule, renamed.get(f.character or "", f.character), f.stated, f.expected), f)
        for f in found
    ]


def _beyond(
    these: Sequence[tuple[Hashable, Finding]], those: Sequence[tuple[Hashable, Finding]]
) -> tuple[Finding, ...]:
    spare = Counter(mark for mark, _ in those)
    found = []
    for mark, finding in these:
        spare[mark] -= 1
        if spare[mark] < 0:
            found.append(finding)
    return tuple(found)


def _facts(before: Audit, after: Audit, renamed: Mapping[str, str]) -> Iterator[tuple[str, str, str]]:
    was = {renamed.get(each.name, each.name): state_in_words(each) for each in before.standings}
    now = {each.name: state_in_words(each) for each in after.standings}
    for name in was | now:
        yield name, was.get(name, "not in the fight"), now.get(name, "not in the fight")
    yield "Figures found right", _right(before), _right(after)


def _right(audit: Audit) -> str:
    return str(sum(mark.verdict == "right" for post in audit.posts for mark in post.marks))
