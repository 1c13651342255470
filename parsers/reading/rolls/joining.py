"""Whether a heading belongs to the roll under way, or opens the next."""

from parsers.reading.rolls.draft import Draft, Place, is_named
from parsers.reading.rolls.headings import RANKS, Heading, is_vague
from parsers.reading.tokens import Token

_ANSWERS = (("soak", "damage"), ("soak", "attack"), ("defense", "attack"))  # a roll, and what it is made against


def joins(heading: Heading, token: Token, draft: Draft, place: Place, figures_follow: bool) -> bool:
    same_sentence, near = draft.sentence == place.sentence, place.line - draft.line <= 1
    if draft.from_story or (not same_sentence and _is_someone_elses(token, draft)):
        return False
    if not draft.has_figures:
        return (near or heading.kind == draft.kind) and _refines(heading, draft, same_sentence)
    if not near:
        return False
    if not draft.headed and draft.kind in ("roll", heading.kind):
        return _labels_afterwards(heading, draft, place, figures_follow)
    if draft.kind == "initiative":
        return heading.kind == "initiative" and same_sentence
    if not draft.working.finished:
        return _explains(heading, draft, same_sentence, figures_follow)
    return _concludes(heading, draft, same_sentence, figures_follow)


def resumes(heading: Heading, earlier: Draft, latest: Draft, place: Place) -> bool:
    """Whether the heading goes back to a roll whose sum was broken off to explain a Gift."""
    if not earlier.line == latest.line == place.line or latest.kind != "gift":
        return False
    return earlier.kind == heading.kind and earlier.has_figures and not earlier.working.finished


def _is_someone_elses(token: Token, draft: Draft) -> bool:
    both_named = is_named(token.subject) and is_named(draft.subject)
    return both_named and token.subject != draft.subject and not token.possessive


def _refines(heading: Heading, draft: Draft, same_sentence: bool) -> bool:
    """It only says more about a roll that has no figures yet: "attacks with her claws", "claw damage"."""
    target = draft.action.target
    if heading.kind == draft.kind:
        still_open = heading.kind == "attack" and same_sentence and not target and not draft.declared
        return still_open or not _are_two_things(heading.what, draft.action.what)
    if {heading.kind, draft.kind} == {"gift", "fetish"}:
        return same_sentence
    if heading.kind not in RANKS or draft.kind not in RANKS:
        return False
    if RANKS[heading.kind] < RANKS[draft.kind]:
        own_deed = heading.declares and heading.kind in ("attack", "defense")
        return (same_sentence and not own_deed) or (draft.kind == "raging-up" and heading.kind != "attack")
    return same_sentence and not _stands_alone(draft, heading)


def _are_two_things(one: str, other: str) -> bool:
    return bool(one and other) and one != other and not is_vague(one) and not is_vague(other)


def _stands_alone(draft: Draft, heading: Heading) -> bool:
    """A deed with no figures is complete as "claws Bo" is, or as the dodge of "dodges, then soaks"."""
    if draft.action.target:
        return draft.declared or draft.kind == "attack"
    return draft.declared and (draft.kind, heading.kind) == ("defense", "soak")


def _labels_afterwards(heading: Heading, draft: Draft, place: Place, figures_follow: bool) -> bool:
    """It names figures that came first: "7 dice, 3 successes to dodge"."""
    working = draft.working
    lone_number = working.total and not working.terms and not working.finished
    if lone_number and draft.sentence != place.sentence:
        return False
    if heading.in_passing and not working.faces and not draft.harm:
        return False
    return not working.results or (draft.line == place.line and not figures_follow)


def _explains(heading: Heading, draft: Draft, same_sentence: bool, figures_follow: bool) -> bool:
    """It belongs to a roll that is part-way through its sum: "Str 7 + 2 from the attack"."""
    if heading.kind == draft.kind:
        settled = draft.working.total and draft.action.target
        starts_afresh = heading.declares and figures_follow and not same_sentence
        return not (settled and starts_afresh)
    if draft.kind == "raging-up":
        return heading.kind in ("healing", "rage-roll")
    if heading.declares:
        return False
    if draft.kind == "damage":
        return heading.kind in ("attack", "defense")
    return not draft.working.total and (not figures_follow or (draft.kind, heading.kind) in _ANSWERS)


def _concludes(heading: Heading, draft: Draft, same_sentence: bool, figures_follow: bool) -> bool:
    """It gives the outcome of a finished roll: the form reached, or the levels healed."""
    if heading.kind == "healing" and draft.kind in ("raging-up", "rage-roll", "healing"):
        return draft.action.amount is None and heading.note is None
    if heading.kind == draft.kind == "shift":
        return not figures_follow or draft.action.form is None
    if heading.kind == "fetish" and draft.kind == "roll":
        return same_sentence
    return heading.kind == draft.kind and not figures_follow and (same_sentence or not heading.declares)
