"""Audits built by hand, so that a report's tests do not depend on the reader or the rules."""

from dataclasses import replace

from pbp.model.audit import (
    Audit,
    AuditedAction,
    AuditedPost,
    ExchangeResult,
    LineReading,
    Mark,
    Standing,
    Step,
    Waiting,
)
from pbp.model.board import Ruling
from pbp.model.finding import Choice, Finding, Question
from pbp.model.thread import Post, Thread

ISOLDE, TOBIAH = "Isolde Varga", "Tobiah Reed"
POSTS = (
    Post("lamplighter", "Round 1.", number=1),
    Post("wickfield", "She lunges.\n\nStr 7 + claws 1 + 3 carry = 11/2 = 6", number=2, id="502"),
    Post("oxbow", "Soak 6 + 2 totem = 8/2 = 4", number=3),
)
CARRY_OVER = Finding(
    2, "mistake", "carry-over", "Carry-over is 2, not 3.", ISOLDE, stated=3, expected=2,
    quote="Str 7 + claws 1 + 3 carry = 11/2 = 6", working="Damage is 7 + 1 + 2 = 10 dice, 5 successes.",
)  # fmt: skip
TOTEM = Finding(3, "unchecked", "missing-fact", "I have no rule for this bonus.", TOBIAH, quote="+ 2 totem")
EDITED = Finding(3, "notice", "edited-post", "This post was edited.")
WHO_SOAKS = Finding(
    3, "unchecked", "missing-fact", "The soak names nobody.", TOBIAH, quote="Soak 6",
    question=Question("Who soaks in post 3?", (
        Choice("Tobiah", "Ruling: post 3 line 1 reads: Tobiah soaks 4"), Choice("Nobody", "Ruling: void post 3"),
    )),
)  # fmt: skip
CLAW = ExchangeResult(
    2, 3, 1, ISOLDE, TOBIAH, "claw", "landed", levels=1, damage_type="aggravated",
    steps=(
        Step(2, ISOLDE, "attack", "Dexterity 4 + Brawl 4 = 8 dice, 4 successes"),
        Step(2, ISOLDE, "damage", "Strength 7 + claw 1 + carry-over 2 = 10 dice, 5 successes"),
        Step(3, TOBIAH, "soak", "Stamina 6 + totem 2 = 8 dice, 4 successes", worked_out=True),
    ),
)  # fmt: skip


def standing(name, **changes):
    points = {"rage": 4, "full_rage": 5, "gnosis": 3, "full_gnosis": 3, "willpower": 6, "full_willpower": 6}
    return replace(Standing(name, "crinos", **points), **changes)


def fight(**changes):
    """Three posts with a finding of each level, an exchange, standings and a roll that is awaited."""
    posts = (
        AuditedPost(POSTS[0], 1, lines=(LineReading(0, 8, "mechanics", "round 1 starts"),)),
        AuditedPost(
            POSTS[1],
            1,
            actions=(AuditedAction("damage", ISOLDE, TOBIAH, "11/2 = 6", 11, None, None, 6, 10, 5),),
            marks=(Mark(17, 18, "right", "trait-value"), Mark(31, 32, "wrong", "carry-over")),
            lines=(LineReading(0, 11, "story"), LineReading(13, 49, "mechanics", "damage by Isolde Varga: 11 dice")),
        ),
        AuditedPost(POSTS[2], 1, marks=(Mark(5, 6, "right", "soak-form"), Mark(9, 10, "unchecked", "missing-fact"))),
    )
    audit = Audit(
        Thread(POSTS, title="The Salt Barn"),
        "diceless",
        posts=posts,
        findings=(CARRY_OVER, TOTEM, EDITED),
        exchanges=(CLAW,),
        standings=(
            standing(ISOLDE),
            standing(TOBIAH, aggravated=1, bashing=2, health="Injured", armor=2, recovery="aggravated heals with time"),
        ),
        waiting=(Waiting(ISOLDE, "defense", 6, 6, TOBIAH, "bite"),),
        to_act=(TOBIAH,),
        round=1,
    )
    return replace(audit, **changes)


def saying(words):
    """A fight with `words` wherever a player's own can reach a report."""
    return fight(
        thread=Thread(POSTS, title=words, missing=(words,)),
        findings=(
            Finding(2, "mistake", "halving", words, words, quote=words, working=words),
            Finding(1, "unchecked", "unread", words, question=Question(f"{words}?", (Choice(words, words),))),
        ),
        exchanges=(ExchangeResult(2, 3, 1, words, words, words, "landed", (Step(2, words, "attack", words, True),)),),
        standings=(standing(words, lethal=1),),
        waiting=(Waiting(words, "soak", 3, 6, words, words),),
        to_act=(words,),
        unposted_rulings=(Ruling("retype", "2", 1, words),),
    )
