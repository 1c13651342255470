import pytest

from parsers.forums.documents import parse_thread
from pbp.auditor import audit_thread
from pbp.model.board import Board
from pbp.sheets.files import sheets_from

# In Crinos, Wenna claws with 6 dice and Osk dodges with 5.
SHEETS = b"""
Name: Wenna Birch
Player: birchwood
Breed: Homid
Strength 2, Dexterity 2, Stamina 3, Wits 3
Brawl 3, Dodge 2, Primal-Urge 1
Rage 4, Gnosis 3, Willpower 5

Name: Osk Tarn
Player: tarnish
Breed: Homid
Strength 3, Dexterity 3, Stamina 2, Wits 2
Brawl 2, Dodge 1
Rage 3, Gnosis 4, Willpower 4
"""


@pytest.fixture
def wenna_posts():
    """The audit of a thread whose second post is Wenna's. More posts may follow in the text."""

    def audit(text, rules="rolled", house=None):
        thread = f"=== Warden\nRound 1. Wenna and Osk are in Crinos.\n=== birchwood\n{text}"
        board = Board(rules, house or {}, moderators=("Warden",))
        return audit_thread(parse_thread([("fight.txt", thread.encode())]), sheets_from("cast.txt", SHEETS), board)

    return audit
