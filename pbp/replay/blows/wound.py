"""The levels that a post says were taken."""

from pbp.model.move import Damage, Figure, NoDefense, Soak, Wound
from pbp.replay.blows.harm import damage_types, judge_type
from pbp.replay.blows.open_blows import to_take
from pbp.replay.blows.outcome import damage_successes, levels_through, settle
from pbp.replay.blows.soak import note_whose_word, unopposed_blow
from pbp.replay.state.exchange import Exchange
from pbp.replay.state.facts import NONE
from pbp.replay.state.fight import Fight
from pbp.replay.state.fighter import Fighter
from pbp.replay.state.judge import out_by
from pbp.replay.state.record import ZERO, Record, add_up, combine, record
from pbp.rules.health import Track

# How many of a character's latest wounds a post may be repeating.
_REPEATABLE = 3


def take_levels(fight: Fight, fighter: Fighter, move: Wound, corrected: Exchange | None = None) -> None:
    stated, blows = move.levels, _blows_behind(fight, fighter, move, corrected)
    if not blows:
        _take_unexplained(fight, fighter, move, stated)
    elif blows[0].defense.answered or _answers_for_the_target(fight, fighter, blows[0], stated.value):
        for blow in blows:
            blow.take_back_hearsay(fight.post)
        blows[0].defense.answered = True
        _take_from(fight, fighter, move, stated, blows)


def _blows_behind(fight: Fight, fighter: Fighter, move: Wound, corrected: Exchange | None) -> list[Exchange]:
    if "ruled" in move.notes:
        return []
    blows = [corrected] if corrected else to_take(fight, fighter, move)
    return [
        blow for blow in blows if blow.soak.successes or (move.cause in ("", blow.cause) and blow.is_fresh_for(fighter))
    ]


def _answers_for_the_target(fight: Fight, fighter: Fighter, blow: Exchange, levels: int) -> bool:
    """Whether the post accepts a blow that is still open. An attacker's "takes 5" is only the damage before soak."""
    just_rolled = blow.attacker and blow.last_post == fight.post and blow.soak.successes is None
    if just_rolled and blow.damage.successes and blow.damage.successes.fits(levels):
        return False
    return fight.judge.hearing.speaker == fighter.name or fighter.nameless


def _take_from(fight: Fight, fighter: Fighter, move: Wound, stated: Figure, blows: list[Exchange]) -> None:
    """The figure is for the first blow that it fits, else for all of them together, else it is the first one's."""
    through = [levels_through(fight, blow, fighter) if blow.defense.answered else None for blow in blows]
    known = [levels for levels in through if levels]
    fitting = [blow for blow, levels in zip(blows, through, strict=True) if levels and levels.fits(stated.value)]
    of_its_type = [blow for blow in fitting if move.damage_type in damage_types(fight, blow).every]
    if not fitting and len(known) > 1 and add_up(known).fits(stated.value):
        for blow, levels in zip(blows, through, strict=True):
            blow.wound.taken = levels
            settle(fight, blow)
    elif fitting or not _take_as_a_total(fight, fighter, blows[0], stated.value):
        blow = (of_its_type or fitting or blows)[0]
        if not fitting and len(known) < len(blows) > 1:  # it may be for one that cannot be worked out
            blow = next(blow for blow, levels in zip(blows, through, strict=True) if levels is None)
        blow.wound.taken = _judge_levels(fight, fighter, move, stated, blow)
        settle(fight, blow)


def _take_as_a_total(fight: Fight, fighter: Fighter, soaked: Exchange, total: int) -> bool:
    """True if the figure is what several hits come to, where those with no soak of their own share this one."""
    if soaked.soak.successes is None:
        return False
    shares: dict[Exchange, Record[int]] = {}
    for blow in fight.blows.at[fighter]:
        if blow.wound.taken is None and blow.is_fresh_for(fighter) and not blow.expired and not blow.missed:
            damage = damage_successes(fight, blow) if blow.damage.successes or blow is soaked else None
            if damage:
                soak = blow.soak.successes or soaked.soak.successes
                shares[blow] = combine(lambda damage, soak: max(damage - soak, 0), damage, soak)
    if len(shares) < 2 or not add_up(shares.values()).fits(total):
        return False
    soaks_follow = fight.later(fighter, Soak)
    for blow, levels in shares.items():
        if blow.soak.successes or not soaks_follow:
            blow.defense.answered, blow.wound.taken = True, levels
            settle(fight, blow)
    return True


def _judge_levels(fight: Fight, fighter: Fighter, move: Wound, stated: Figure, blow: Exchange) -> Record[int]:
    note_whose_word(fight, fighter, blow)
    levels = None if blow.only_holds else levels_through(fight, blow, fighter)
    if blow.damage.successes and _declines_to_soak(fight, fighter) and not (levels and levels.fits(stated.value)):
        blow.soak.successes = blow.soak.successes or ZERO
        levels = levels_through(fight, blow, fighter)
    if stated.value:
        judge_type(fight, blow, move)
    blow.last_post = fight.post
    if levels is None:
        if fighter.sheet or blow.soak.successes:
            message = "I do not have both the damage and the soak for this wound; counted as posted."
            fight.judge.loose_end(message, stated)
        return fight.judge.as_posted(stated.value)
    if blow.missed and blow.damage.successes and blow.soak.successes is None:
        levels = levels.also(*blow.damage.successes.every)  # it follows from the attacker's slip
    before = fighter.health.before(blow.wound.health_entry)
    levels = levels.on(fight.judge.guess("blow", when=_may_be_for_another(fight, fighter, move, blow)))
    if 0 < stated.value < levels.value and before.value.filled + stated.value >= before.value.boxes:
        return levels.also(stated.value)  # it counts only as far as the last box
    # Nobody takes more than they must, so pbp has likelier missed a blow.
    levels = levels.on(fight.if_tangled("blow", when=stated.value > max(levels.every)))
    levels = levels.on(fighter.unseen if blow.missed else NONE)
    # The Storyteller's stat line does not bind them to soak with all of it.
    is_an_enemy = fight.by_moderator and fight.is_the_storytellers(fighter)
    damage = damage_successes(fight, blow) if is_an_enemy and not (blow.soak.successes or blow.missed) else None
    if damage and max(levels.every) < stated.value <= max(damage.every):
        return fight.judge.as_posted(stated.value)
    why = _why_levels(fight, blow, levels.value)
    message = f"{why}: {fighter.name} takes {levels.value}, not {stated.value}."
    judged = fight.judge.check(
        stated, levels, "damage-taken", message, f"{why}.", slips=_slips(fight, blow, levels, before)
    )
    # A sum that comes out shows which blow it is for, and not whom that hit.
    facts = judged.facts | fight.judge.hearing.guess_at("actor")
    return record(judged.readings, [stated.value, *(judged.posted if levels.unsure else ())], facts)


def _slips(fight: Fight, blow: Exchange, levels: Record[int], so_far: Record[Track]) -> set[int]:
    """A little out, or with the soak forgotten, or the soak itself."""
    damage = damage_successes(fight, blow) or ZERO
    soak = blow.soak.successes.every if blow.soak.successes else ()
    slips = {*out_by(levels, 1 if fight.is_tangled else 2), *damage.every, *soak}
    # A figure that is all their wounds together is likelier meant so, unless it is only one out.
    return (slips - {so_far.value.filled + levels.value}) | out_by(levels)


def _may_be_for_another(fight: Fight, fighter: Fighter, move: Wound, blow: Exchange) -> bool:
    """There is a blow that the post does not go on to answer, and that the figure may be for, or may count in."""
    if (blow.attacker and move.attacker == blow.attacker.name) or fight.later(fighter, Soak):
        return False
    others = (each for each in fight.blows.recent if each is not blow and each.attacker is not fighter)
    unsoaked = (each for each in others if each.is_unsoaked and not each.lapses and not each.surely_missed)
    return any(each.is_news_to(fighter) if each.may_be_at(fighter) else each.target is None for each in unsoaked)


def _declines_to_soak(fight: Fight, fighter: Fighter) -> bool:
    refusals = fight.in_post(fighter, NoDefense)
    return any(refusal.no_soak for refusal in refusals) and not fight.in_post(fighter, Soak)


def _why_levels(fight: Fight, blow: Exchange, levels: int) -> str:
    damage = damage_successes(fight, blow)
    if blow.missed:
        return "The attack missed"
    if damage is None:
        return "This blow does no damage"
    soaked = blow.soak.successes.value if blow.soak.successes else damage.value - levels
    left = max(damage.value - soaked, 0)
    why = f"{damage.value} damage less {soaked} soaked is {left}"
    return f"{why}, but silver always does at least {levels}" if levels > left else why


def _take_unexplained(fight: Fight, fighter: Fighter, move: Wound, stated: Figure) -> None:
    """A wound with no blow behind it: a ruling, the Storyteller's word, or a repeat of one just posted."""
    levels, ruled, latest = stated.value, "ruled" in move.notes, _latest_wounds(fight, fighter)
    may_be_a_repeat = not ruled and not move.cause and "again" not in move.notes
    if not levels or (may_be_a_repeat and _repeats(fighter, latest, levels)):
        return
    blow = unopposed_blow(fight, fighter, move, levels)
    blow.soak.armor_left_out = blow.attack.ignores_armor = ruled
    blow.wound.by_own_word = ruled
    still_to_soak = fight.by_moderator and move.cause and not ruled
    if not still_to_soak:
        blow.wound.taken = fight.judge.as_posted(levels).on(
            fight.judge.guess("wounds", fighter.name, latest and not fight.by_moderator)
        )
        if not ruled and not fight.after_gap:
            fight.judge.loose_end("I found no blow behind this wound; counted as posted.", stated)
    working = f"{levels} {move.damage_type or 'levels'}"
    fight.step(blow, Damage, fighter, f"{working}, by ruling" if ruled else working)
    settle(fight, blow)


def _latest_wounds(fight: Fight, fighter: Fighter) -> list[Record[int]]:
    blows = fight.blows.at[fighter][-_REPEATABLE:]
    return [blow.wound.taken for blow in blows if blow.wound.taken and not blow.expired and blow.is_fresh_for(fighter)]


def _repeats(fighter: Fighter, latest: list[Record[int]], levels: int) -> bool:
    """The figure is one of the latest wounds, their sum, or all that the character has."""
    so_far = fighter.health.now.map(lambda track: track.filled)
    return any(each.fits(levels) for each in (*latest, add_up(latest), so_far))
