"""Posts as players write them, by the characters of `tests/replay/table.py`, and their audit."""

from dataclasses import replace

from pbp.auditor import audit_thread
from pbp.model.board import Board
from pbp.model.thread import Post, Thread
from tests.guard import with_its_rolls_read
from tests.replay.table import MODERATOR, PERRIN, TORVALD, YSOLDE, Outcome

LINK = "https://forum.example/post/{}/thread"
SHEETS = (YSOLDE, TORVALD, PERRIN)


def post(author):
    return lambda text, **more: Post(author, text, **more)


ysolde, torvald, perrin, warden = map(post, ("ysolde", "torvald", "perrin", MODERATOR))


def audit(*posts, rules="diceless", sheets=SHEETS, missing=(), **options):
    numbered = tuple(
        replace(each, number=n, id=str(700 + n), url=LINK.format(700 + n)) for n, each in enumerate(posts, 1)
    )
    thread, board = Thread(numbered, missing=missing), Board(rules, moderators=(MODERATOR,))
    return Outcome(with_its_rolls_read(audit_thread(thread, sheets, board, **options)))


ONE, TWO = warden("Round 1"), warden("Round 2")
CLAW = ysolde("Claw at Torvald: Dex 4 + Brawl 3 = 7 dice, 4 successes")
BAD_CLAW = ysolde("Claw at Torvald: Dex 4 + Brawl 3 = 7 dice, 6 successes")
ROLLED_CLAW = ysolde("Claw at Torvald: Dex 4 + Brawl 3 = 7 dice, diff 6: 8, 2, 7, 3, 9, 4, 5 = 3 successes")
NO_DODGE = torvald("Torvald does not dodge.")
DAMAGE = ysolde("Damage: Str 7 + claws 1 + 3 carry-over = 11 dice, 6 aggravated")
REPLY = torvald("Claw at Ysolde: Dex 3 + Brawl 2 = 5 dice, 3 successes")
RAGE = ysolde("Ysolde spends 2 Rage for extra actions.")
