"""The fight that `pbp demo` audits: a pack against four kinds of enemy, with three slips and a bonus with no rule."""

from dataclasses import replace
from importlib.resources import files

from parsers.forums.documents import parse_thread
from pbp.model.board import Board
from pbp.model.sheet import Sheet
from pbp.model.thread import Thread
from pbp.rules.loading import load_rule_set
from pbp.sheets.files import sheets_from


def demo_fight() -> tuple[Thread, tuple[Sheet, ...], Board]:
    folder = files(__name__)
    thread = parse_thread([("fight.txt", (folder / "fight.txt").read_bytes())])
    sheets = sheets_from("sheets.txt", (folder / "sheets.txt").read_bytes(), load_rule_set("diceless").vocabulary)
    board = Board(rules="diceless", moderators=("lamplighter",))
    return replace(thread, title="The Salt Barn", key="demo:salt-barn"), tuple(sheets), board
