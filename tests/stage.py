"""Fights typed as text, against two Garou. Most lines are in the notation, so that they test the rules alone."""

from parsers.forums.documents import parse_thread
from pbp.auditor import audit_thread
from pbp.model.board import Board
from pbp.sheets.files import sheets_from
from tests.guard import with_its_rolls_read
from tests.replay.table import Outcome

OPENING = "Round 1\nEveryone is in Crinos\n"


def sheets(wenna="", osk=""):
    """In Crinos, Wenna claws with 7 dice for Strength 7, and Osk with 6 for Strength 8. Both soak with 6."""
    text = f"""\
Name: Wenna
Player: wenna
Breed: Homid
Strength 3, Dexterity 3, Stamina 3, Wits 3, Intelligence 3, Charisma 2
Brawl 3, Dodge 2, Melee 2, Firearms 2, Athletics 2, Medicine 3, Empathy 2, Occult 3, Intimidation 2
Rage 5, Gnosis 4, Willpower 5
{wenna}

Name: Osk
Player: osk
Breed: Metis
Strength 4, Dexterity 2, Stamina 3, Wits 2
Brawl 3, Dodge 1, Melee 3, Athletics 1
Rage 6, Gnosis 3, Willpower 4
{osk}
"""
    return sheets_from("sheets.txt", text.encode())


def staged(*posts, rules="diceless", wenna="", osk="", house=None, opening=OPENING, cast=None, rulings=()):
    """Post 1 is the opening and the first argument. A later post is by the Garou whose name it starts with, if any."""
    first, *rest = posts
    authors = [post.split()[0].lower() if post.startswith(("Wenna", "Osk")) else "keeper" for post in rest]
    written = zip(("keeper", *authors), (opening + first, *rest), strict=True)
    thread = parse_thread([("thread.txt", "".join(f"=== {author}\n{post}\n" for author, post in written).encode())])
    board = Board(rules, house or {}, ("keeper",))
    audit = audit_thread(thread, sheets(wenna, osk) if cast is None else cast, board, rulings=rulings)
    return Outcome(with_its_rolls_read(audit))


def claw(target, dexterity=4, more=""):
    dice = dexterity + 3
    return (
        f"Wenna attacks {target} with claw: Dex {dexterity} + Brawl 3 = {dice} dice, {(dice + 1) // 2} successes{more}"
    )


def faces(dice, successes):
    return "faces " + " ".join(["8"] * successes + ["2"] * (dice - successes)) + f", {successes} successes"
