"""What may be said in public about a fight with hidden characters in it.

A rating can be read off a total, and a total worked backwards from a wound. So whoever is hurt by a blow that rests
on unposted figures has secret wounds from then on, and what follows from those wounds is secret in its turn.
"""

import re
from collections.abc import Mapping
from dataclasses import replace

from pbp.model.answer import Answer
from pbp.model.audit import Audit, ExchangeResult, Standing, Step, Waiting
from pbp.model.finding import Finding
from pbp.model.kind import Kind

SECRET = "secret"  # the kind of the Step that stands in for a secret result, and the `health` of secret wounds
ASK = "The Storyteller has the figures."

MISTAKES = {
    "trait-value": "A rating here does not match the sheet.",
    "pool-traits": "This action is rolled with other traits.",
    "pool-total": "This pool is not the one that the sheet gives.",
    "wound-penalty": "This pool does not have the right wound penalty.",
    "split-pool": "This pool does not lose the right number of dice for a split action.",
    "halving": "These successes are not half the pool, rounded up.",
    "dice-count": "The number of dice rolled does not match the pool.",
    "success-count": "These successes do not match the dice that count.",
    "initiative": "This initiative is not the one that the sheet gives.",
    "missed-attack": "The attack missed, so it does no damage.",
    "carry-over": "The carry-over is not the attack's net successes less one.",
    "damage-pool": "This is not the damage pool that the sheet and the attack give.",
    "damage-type": "This attack does another type of damage.",
    "parry": "This is not the damage that the parry does.",
    "soak-form": "This soak pool has dice in it that do not count against this damage.",
    "soak-silver": "This soak pool has dice in it that do not count against this damage.",
    "soak-armor": "Armor does not count against this damage.",
    "soak-stacking": "This soak pool does not have the right dice from Gifts.",
    "armor-wear": "This is not what is left of the armor.",
    "damage-taken": "The levels taken are not the damage less the soak.",
    "status": "This tally does not match the record.",
    "rage-limit": "This is more Rage than may go on extra actions in one round.",
    "overspend": "This spends more than the record has left.",
    "fetish": "These are not the successes that the activation gives.",
    "healing": "This healing is not what the rules allow.",
    "raging-up": "This raging up is not what the rules allow.",
    "cannot-act": "This character cannot act at this point.",
    "action-count": "This is more actions than the character has this round. More take a split or Rage.",
    "shift": "This roll does not reach that form. The form stands as posted.",
    "difficulty": "This is not the difficulty for this roll.",
}
NOTICES = {
    "difficulty": "This is not the usual difficulty. Counted as posted.",
    "overspend": "This spends more than the record has left, which may have been regained in play.",
    "status": "This tally differs from the record.",
}
# Rules of procedure. What they say draws on no sheet, unless it has a figure in it.
PROCEDURE = {
    *("auto-success", "block", "dual-spending", "edited-post", "frenzy-action", "rage-action", "ruling"),
    *("turn-order", "willpower-once", "willpower-target"),
}
_FIGURE = re.compile(r"(?<![Pp]ost )\b\d")
BY_LEVEL = {
    "mistake": "This does not follow from the sheet and the record.",
    "notice": "This is worth a look against the sheet and the record.",
    "unchecked": "This could not be checked against the sheet and the record.",
}
ATTACK, DEFENSE, DAMAGE, SOAK = range(4)
STAGES = {"attack": ATTACK, "defense": DEFENSE, "damage": DAMAGE, "soak": SOAK}
# The last stage of an exchange that a rule's right figure draws on.
DRAWS_ON = {
    **dict.fromkeys(("missed-attack", "carry-over", "damage-pool", "parry"), DEFENSE),
    **dict.fromkeys(("pool-total", "halving", "dice-count", "success-count"), DEFENSE),  # of a damage roll
    **dict.fromkeys(("damage-taken", "armor-wear"), SOAK),
}
FROM_WOUNDS = {  # rules whose right figure draws on the character's wounds
    *("wound-penalty", "pool-total", "split-pool", "dice-count", "halving", "initiative", "status"),
    *("trait-value", "armor-wear", "healing", "raging-up", "cannot-act"),
}

Secrets = Mapping[str, int]  # a character, and the post from which their wounds are secret
SecretStages = Mapping[ExchangeResult, int]  # an exchange, and the first of its stages that rests on a secret


def for_public(audit: Audit) -> Audit:
    """The audit without any rating or total of a hidden character that the thread does not show."""
    if not audit.hidden:
        return audit
    secrets, blows = _spread(audit)
    weapons = _unnamed_weapons(audit)
    undecided = {blow.attacker for blow, stage in blows.items() if blow.outcome == "waiting" and stage < DAMAGE}
    public = replace(
        audit,
        findings=_findings(audit, secrets, blows, weapons),
        exchanges=tuple(_exchange(exchange, blows.get(exchange), secrets) for exchange in audit.exchanges),
        to_act=_in_no_telling_order(audit, secrets),
        standings=tuple(_standing(standing, audit.hidden, secrets) for standing in audit.standings),
        waiting=tuple(_waiting(waiting, {*secrets, *undecided}) for waiting in audit.waiting),
        unposted_answers=tuple(each for each in audit.unposted_answers if not _gives_away(each, audit)),
        # No reply shows these, and each holds figures.
        posts=tuple(replace(post, actions=(), marks=(), lines=(), changes=()) for post in audit.posts),
        onlookers=(),
        sheets=(),
    )
    return _without_weapons(public, weapons)


def is_kept_back(exchange: ExchangeResult) -> bool:
    """Whether `for_public` took its levels out."""
    return any(step.kind == SECRET for step in exchange.steps)


def _is_hidden(name: str, audit: Audit) -> bool:
    return any(each in audit.hidden for each in audit.called(name))


def _spread(audit: Audit) -> tuple[Secrets, SecretStages]:
    mistakes: dict[int, list[Finding]] = {}
    for finding in audit.findings:
        if finding.level == "mistake":
            mistakes.setdefault(finding.post, []).append(finding)
    corrected = _corrected(audit)
    secrets = dict.fromkeys(audit.hidden, 0)
    while True:  # exchanges overlap, so a later one can make part of an earlier one secret
        known, blows = dict(secrets), {}
        parried: set[tuple[str | None, str | None, int]] = set()  # the parties to a parry's cut, and its post
        for target, post in _touched_by_a_secret(audit, secrets):
            secrets[target] = min(secrets.get(target, post), post)
        for exchange in audit.exchanges:
            stages = [
                _stage(step)
                for step in exchange.steps
                if _unposted(step, mistakes, audit.hidden, secrets)
                or ((step.post, step.character, step.kind) in corrected and _is_secret(step, secrets))
            ]
            if (exchange.attacker, exchange.target, exchange.post) in parried and _opens_unposted(exchange):
                stages.append(ATTACK)
            if stages:
                blows[exchange] = min(stages)
                if blows[exchange] <= DEFENSE:
                    defenses = (step for step in exchange.steps if step.kind == "defense")
                    parried |= {(step.character, exchange.attacker, step.post) for step in defenses}
                if exchange.target and exchange.outcome in ("landed", "unsure"):
                    secrets[exchange.target] = min(secrets.get(exchange.target, exchange.post), exchange.post)
        if secrets == known:
            return secrets, blows


def _corrected(audit: Audit) -> set[tuple[int, str | None, str]]:
    """The rolls that do not count as posted. One that follows from an earlier slip, or repeats it, is no mistake."""
    return {
        (audited.post.number, action.actor, action.kind)
        for audited in audit.posts
        for action in audited.actions
        if action.resolved_successes not in (None, action.successes)
    }


def _opens_unposted(exchange: ExchangeResult) -> bool:
    """As a parry's cut does, whose successes are what the parry beat the attack by."""
    return any(step.kind == "attack" and step.worked_out for step in exchange.steps)


def _touched_by_a_secret(audit: Audit, secrets: Secrets) -> list[tuple[str, int]]:
    """Whom a Gift was used on, and in which post, with successes that came from a secret pool. It may have healed."""
    return [
        (action.target, audited.post.number)
        for audited in audit.posts
        for action in audited.actions
        if action.kind == Kind.GIFT and action.target and action.successes != action.resolved_successes
        if action.actor and action.actor in secrets and secrets[action.actor] < audited.post.number
    ]


def _in_no_telling_order(audit: Audit, secrets: Secrets) -> tuple[str, ...]:
    """An initiative that pbp worked out or corrected, or a tie that it broke, places a rating between two others."""
    return (*(name for name in audit.to_act if name not in secrets), *sorted(secrets.keys() & audit.to_act))


def _unposted(step: Step, mistakes: Mapping[int, list[Finding]], hidden: tuple[str, ...], secrets: Secrets) -> bool:
    """Whether pbp put a secret figure in this step, by working it out or by correcting it."""
    if step.worked_out:
        return _is_secret(step, secrets)
    return any(
        slip.character == step.character and _tells(slip, hidden, secrets) for slip in mistakes.get(step.post, ())
    )


def _stage(step: Step) -> int:
    return STAGES.get(step.kind, SOAK)


def _findings(audit: Audit, secrets: Secrets, blows: SecretStages, weapons: set[str]) -> tuple[Finding, ...]:
    earliest = {
        (name, post): stage
        for blow, stage in sorted(blows.items(), key=lambda item: -item[1])
        for name in _parties(blow)
        for post in _posts(blow)
    }

    def tells(finding: Finding) -> bool:
        stage = earliest.get((finding.character or "", finding.post), SOAK + 1)
        names_a_weapon = any(weapon in f"{finding.message} {finding.working}".lower() for weapon in weapons)
        return names_a_weapon or stage <= DRAWS_ON.get(finding.rule, -1) or _tells(finding, audit.hidden, secrets)

    def tells_by_being_there(finding: Finding) -> bool:
        """A notice with no posted figure to be about is set off by the record alone."""
        if finding.rule == "turn-order":
            return any(name in finding.message for name, since in secrets.items() if since <= finding.post)
        return finding.level == "notice" and finding.stated is None and tells(finding)

    told = (finding for finding in audit.findings if not tells_by_being_there(finding))
    # Nothing says whose sheet a question draws on, and its finding's message may repeat it.
    return tuple(_without_figures(f) if f.question or tells(f) else f for f in told)


def _parties(exchange: ExchangeResult) -> set[str]:
    return {name for name in (exchange.attacker, exchange.target) if name}


def _posts(exchange: ExchangeResult) -> set[int]:
    return {exchange.post, exchange.last_post, *(step.post for step in exchange.steps)}


def _is_secret(step: Step, secrets: Secrets) -> bool:
    """Wounds that became secret in a post change the pools of later ones."""
    return step.character in secrets and secrets[step.character] < step.post


def _tells(finding: Finding, hidden: tuple[str, ...], secrets: Secrets) -> bool:
    if finding.rule in PROCEDURE and not _FIGURE.search(f"{finding.message} {finding.working}"):
        return False
    return any(
        name in hidden or (finding.rule in FROM_WOUNDS and name in secrets and secrets[name] <= finding.post)
        for name in finding.reveals
    )


def _without_figures(finding: Finding) -> Finding:
    said = {"mistake": MISTAKES, "notice": NOTICES}.get(finding.level, {}).get(finding.rule)
    return replace(
        finding, message=f"{said or BY_LEVEL[finding.level]} {ASK}", expected=None, working="", question=None
    )


def _exchange(exchange: ExchangeResult, stage: int | None, secrets: Secrets) -> ExchangeResult:
    # Even a posted step's working spells out the sheet, where the post may have given only a total.
    steps = tuple(step for step in exchange.steps if not _is_secret(step, secrets))
    if stage is None:
        return replace(exchange, steps=steps)
    earlier = tuple(step for step in steps if _stage(step) < stage)
    rest = Step(exchange.last_post, "", SECRET, ASK, worked_out=True)  # how far pbp had to go on would tell, too
    return replace(exchange, steps=(*earlier, rest), levels=0, damage_type=None)


def _gives_away(answer: Answer, audit: Audit) -> bool:
    """One stat line may bring on several, so none is shown while anyone is hidden."""
    if answer.kind == "add":
        return bool(answer.text and audit.hidden)
    return answer.kind in ("wounds", "point", "trait") and _is_hidden(answer.name, audit)


def _standing(standing: Standing, hidden: tuple[str, ...], secrets: Secrets) -> Standing:
    if standing.name in hidden:
        seen = Standing(standing.name, boxes=0, health=SECRET, condition=standing.condition, frenzy=standing.frenzy)
        return replace(seen, states=tuple(state for state in standing.states if state == "out of the fight"))
    if standing.name in secrets:
        # Armour wears by the levels that get through.
        standing = replace(standing, armor=None, essence=None)
        return replace(standing, bashing=0, lethal=0, aggravated=0, boxes=0, health=SECRET, recovery="")
    return standing


def _waiting(waiting: Waiting, secret: set[str | None]) -> Waiting:
    return replace(waiting, pool=None, difficulty=None) if waiting.character in secret else waiting


def _unnamed_weapons(audit: Audit) -> set[str]:
    """A hidden character's weapon comes from their sheet, so it is named in public only if a post has named it."""
    wielded = {blow.weapon for blow in audit.exchanges if blow.weapon and blow.attacker in audit.hidden}
    said = " ".join(post.text for post in audit.thread.posts).casefold() if wielded else ""
    return {weapon for weapon in wielded if weapon.strip('"').casefold() not in said}


def _without_weapons(audit: Audit, unnamed: set[str]) -> Audit:
    return replace(
        audit,
        exchanges=tuple(
            replace(blow, weapon=None) if blow.weapon in unnamed and blow.attacker in audit.hidden else blow
            for blow in audit.exchanges
        ),
        waiting=tuple(
            replace(each, weapon=None)
            if each.weapon in unnamed and (each.character if each.for_ == "damage" else each.other) in audit.hidden
            else each
            for each in audit.waiting
        ),
    )
