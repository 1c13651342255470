"""Answering a line that starts "Ruling:", when the replay reaches it."""

from pbp.model.action import Action
from pbp.model.answer import Answer
from pbp.replay.blows.soaking import pass_armor
from pbp.replay.rulings import Rulings
from pbp.replay.state.fight import Fight

_APPLIED_FROM_A_PASTE = "This ruling is applied. It is from pasted text, where anyone could have typed its heading."
_NOT_UNDERSTOOD = (
    "I did not understand this ruling, so it is not applied. "
    'Wordings that work: "Ruling: post 4 stands", "Ruling: NAME takes 2 lethal".'
)


def answer_ruling(fight: Fight, rulings: Rulings, action: Action) -> None:
    judge = fight.judge
    number = rulings.number_of(action.ruling) if action.ruling else 0
    post = fight.reading.post
    if post.misplaced:
        judge.notice("ruling", "This ruling is not applied, since its post's heading is out of order.")
    elif not fight.moderators:
        if not rulings.holds(action.ruling):
            judge.notice("ruling", f"This ruling waits until {fight.author} is confirmed as a moderator.")
    elif not fight.by_moderator:
        judge.notice("ruling", f"{fight.author} is not listed as a moderator, so this ruling changes nothing.")
    elif isinstance(number, str):
        judge.notice("ruling", f"This ruling is not applied. {number}")
    elif isinstance(action.ruling, Answer) and (why := rulings.refusal(action.ruling)):
        judge.notice("ruling", f"This ruling is not applied. {why}")
    elif action.ruling or _sets_the_state(fight, action):
        judge.notice("ruling", _APPLIED_FROM_A_PASTE if post.pasted else "This ruling is applied.")
        if action.ruling and action.ruling.kind == "ignores-armor":
            pass_armor(fight, number)
    else:
        judge.notice("ruling", _NOT_UNDERSTOOD)
        for fighter in fight.fighters.values():
            fight.doubt(fighter, "wounds", "points", "form")
            fighter.doubt_open_blows(judge.guess("blow"))


def _sets_the_state(fight: Fight, action: Action) -> bool:
    """The reader gives such a ruling's effect as another action, at the same place in the post."""
    return any("ruled" in other.notes and other.start == action.start for other in fight.reading.actions)
