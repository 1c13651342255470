"""From what the checks reported to the audit's findings: a verdict on each difference, and one question a doubt."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from pbp.model.audit import Mark
from pbp.model.finding import Finding, Level, Question
from pbp.replay.results.questions import Questions
from pbp.replay.results.standings import waiting
from pbp.replay.state.facts import NONE, Facts, from_sheet, guesses
from pbp.replay.state.fight import Fight
from pbp.replay.state.verdict import Difference, Hearing, Remark, Verdict, is_own_sum, verdict

# Whether a post breaks a rule only because of a ruling that came after it.
Hindsight = Callable[[int, str], bool]
# These are broken far more often by one move that pbp has missed than by a player.
_ON_THE_WHOLE_RECORD = ("action-count", "cannot-act", "missed-attack", "raging-up", "status")
_TOO_MUCH = 4


def findings_of(fight: Fight, questions: Questions, hindsight: Hindsight) -> tuple[Finding, ...]:
    reports = list(_each_once(fight.judge.reports))
    verdicts = {
        place: verdict(report, hindsight(report.hearing.post.number, report.rule))
        for place, report in enumerate(reports)
        if isinstance(report, Difference)
    }
    loose = {place for place, report in enumerate(reports) if _is_a_loose_end(report, verdicts.get(place))}
    asked: dict[int, Question] = {}
    raised = NONE
    for place, difference, doubts in _worth_asking(reports, verdicts, loose):
        asked[place] = questions.on_a_difference(difference, doubts)
        raised |= verdicts[place].doubts
    for name, remark, question in _unsure_wounds(fight, questions, raised):
        # What left the wounds in doubt may have its finding already.
        gaps = (at for at, each in enumerate(reports) if _is_a_gap_at(remark.hearing, each) and at not in asked)
        if (place := next(gaps, len(reports))) == len(reports):
            reports.append(remark._replace(hearing=replace(remark.hearing, speaker=name)))
        asked[place] = question
    untold = [place for place in sorted(loose) if place not in asked]
    found = [_loose_ends([reports[place] for place in untold])] if untold else []
    for place, report in enumerate(reports):
        if isinstance(report, Remark):
            if place in asked or place not in loose:
                found.append(_finding(report, report.level, report.message, asked.get(place)))
            continue
        _mark(fight, report, verdicts[place])
        if message := _message(report, verdicts[place], place in asked):
            found.append(_finding(report, verdicts[place].level, message, asked.get(place)))
    return tuple(sorted(found, key=lambda finding: finding.post))


def _each_once(reports: list[Difference | Remark]) -> Iterator[Difference | Remark]:
    """Figures that are written once for several blows are wrong only once."""
    seen = set()
    for report in reports:
        move = report.hearing.move
        said = (report.hearing.post.number, move.start, move.kind, report.rule)
        if "again" not in move.notes or said not in seen:
            yield report
        seen.add(said)


def _is_a_loose_end(report: Difference | Remark, ruled: Verdict | None) -> bool:
    """In a tangled fight a difference is no more than that, if too much would have to be so for it to be a slip."""
    if isinstance(report, Remark) or ruled is None:
        return isinstance(report, Remark) and report.loose
    hearing = report.hearing
    against = len({fact.post for fact in ruled.doubts if fact.post}) + bool(hearing.guess_at("kind"))
    against += bool(hearing.guess_at("figures", "actor")) and len(ruled.doubts) > 1
    against += 2 * (hearing.by_storyteller and not is_own_sum(report)) + (report.rule in _ON_THE_WHOLE_RECORD)
    too_much = against >= _TOO_MUCH and len(ruled.doubts) > 1
    return ruled.level == "unchecked" and hearing.tangled and (too_much or not report.likely)


def _loose_ends(reports: list[Difference | Remark]) -> Finding:
    """One finding for them all, since one misreading leaves several and a moderator can do little about each.

    It stands at the last, so that a reply on any of their posts and those after it counts it as unchecked.
    """
    last = reports[-1]
    if isinstance(last, Difference):
        why = "I could not square this with the fight so far; counted as posted."
        last = Remark(last.hearing, "unchecked", "missing-fact", why)
    message = last.message
    posts = {each.hearing.post.number for each in reports} - {last.hearing.post.number}
    if others := [str(post) for post in sorted(posts)]:
        message += f" I also lost track of moves in {'posts' if len(others) > 1 else 'post'} {', '.join(others)}."
    return _finding(last, "unchecked", message, None)


def _is_a_gap_at(hearing: Hearing, report: Difference | Remark) -> bool:
    return report.hearing is hearing and isinstance(report, Remark) and report.level == "unchecked"


def _worth_asking(
    reports: list[Difference | Remark], verdicts: dict[int, Verdict], loose: set[int]
) -> Iterator[tuple[int, Difference, Facts]]:
    """The first unproved difference of each move, with those of its doubts that are new, if any are."""
    raised: Facts = NONE
    hearings: set[object] = set()
    for place, ruled in verdicts.items():
        report = reports[place]
        if ruled.level == "unchecked" and isinstance(report, Difference) and place not in loose:
            hearing = report.hearing
            # In a tangled fight, a character's second doubt in one post most likely comes of the first.
            asked_of = (hearing.post.number, hearing.move.actor) if hearing.tangled else hearing
            if asked_of not in hearings and ruled.doubts - raised:
                hearings.add(asked_of)
                yield place, report, ruled.doubts - raised
            raised |= {fact for fact in ruled.doubts if fact.post}


def _unsure_wounds(fight: Fight, questions: Questions, raised: Facts) -> Iterator[tuple[str, Remark, Question]]:
    """A guess that no figure has contradicted still matters if the standings hang on it, and no roll is to come."""
    judge = fight.judge
    awaited = {name for each in waiting(fight) for name in (each.character, each.other)}
    for fighter in fight.fighters.values():
        doubts = guesses(fighter.health.now.facts) - judge.settled
        at_moves = frozenset(fact for fact in doubts if fact.post)
        is_done_with = fighter.out and fight.is_the_storytellers(fighter)  # so no answer would change anything
        if not doubts or not fighter.takes_part or is_done_with or not at_moves.isdisjoint(raised):
            continue
        if at_moves or fighter.name not in awaited:
            raised |= at_moves if questions.names_one(doubts) else NONE
            hearing = judge.hearings[max((fact.post, fact.place) for fact in at_moves)] if at_moves else judge.hearing
            message, facts = f"{fighter.name}'s wounds rest on a guess.", from_sheet("wounds", fighter.name)
            remark = Remark(hearing, "unchecked", "missing-fact", message, facts)
            yield fighter.name, remark, questions.on_wounds(fighter, doubts)


def _message(difference: Difference, ruled: Verdict, asked: bool) -> str:
    """Empty if there is nothing to say."""
    if ruled.level == "mistake":
        return difference.message
    if ruled.level == "unchecked":
        return f"This may be a slip, and is counted as posted. {difference.message}" if asked else ""
    never_a_mistake = ruled.doubts or "right" in difference.hearing.answers
    return "" if never_a_mistake else f"{difference.message} {ruled.excuse}"


def _mark(fight: Fight, difference: Difference, ruled: Verdict) -> None:
    if (figure := difference.figure) is None:
        return
    marks = fight.judge.marks.setdefault(difference.hearing.post.number, {})
    wrong = ruled.level == "mistake" or (bool(difference.hearing.put_right) and not ruled.doubts)
    if wrong or figure.start not in marks or marks[figure.start].verdict != "wrong":
        why = f"{difference.message} {difference.working}".strip()
        marks[figure.start] = Mark(figure.start, figure.end, "wrong" if wrong else "unchecked", difference.rule, why)


def _finding(report: Difference | Remark, level: Level, message: str, question: Question | None) -> Finding:
    hearing, place = report.hearing, report.figure or report.hearing.move
    return Finding(
        hearing.post.number,
        level,
        report.rule,
        message,
        hearing.speaker,
        report.stated,
        report.expected,
        hearing.quote,
        report.working,
        (place.start, place.end),
        tuple(sorted({fact.whose for fact in report.facts if fact.whose})),
        question,
    )
