"""Your board: the rule set, the moderators and the hidden characters, and the first visit's questions."""

import os
from collections.abc import Sequence
from typing import Any

from flask import Blueprint, Response, request, url_for

from pbp.files.toml import parse_toml
from pbp.files.toml_lines import Keys
from pbp.model.errors import PbpError
from pbp.model.sheet import Sheet
from pbp.model.thread import account_name
from pbp.report.wording import listed
from pbp.rules.homid import with_homid_ratings
from pbp.rules.loading import RULE_SETS
from pbp.sheets.board import read_sheets
from pbp.sheets.files import load_sheets
from pbp.sheets.lines import missing, questions, understood
from pbp.sheets.mends import mended
from pbp.web.desk import desk
from pbp.web.forms.fields import FieldError, FormField, changed, was_shown
from pbp.web.hidden_names import Characters, board_characters, hides_nobody, hiding_note, names_meant
from pbp.web.page_file import new_secret
from pbp.web.responses import UNCHANGED, go, page

routes = Blueprint("board", __name__, url_prefix="/board")

_RULES = {
    "detect": "Work it out. pbp tells from each thread, and says which it chose.",
    "diceless": "Diceless. Half of a pool, rounded up, is its successes.",
    "rolled": "Rolled. Ten-sided dice, against a difficulty.",
}


@routes.get("")
def show() -> Response:
    settings, rule_set, characters = desk().settings(), desk().rule_set(), board_characters()
    in_use = desk().sheets(as_read=True)

    def shown(read: Sheet) -> dict[str, object]:
        sheet = with_homid_ratings(mended(read, settings.mends), rule_set.forms)
        lines = understood(sheet, rule_set)
        told = {"lines": lines, "missing": missing(sheet), "questions": list(questions(sheet))}
        return {"read": read, "sheet": sheet, "in_use": read in in_use, **told}

    faults: list[PbpError] = []
    try:
        filed = load_sheets(settings.sheets, rule_set.vocabulary, on_fault=faults.append)
    except PbpError as error:
        filed, faults = (), [error]
    texts = [(kept, read_sheets(kept, rule_set.vocabulary)) for kept in settings.sheet_texts]
    return page(
        "board",
        fields=_fields(characters),
        notes={name: hiding_note(name, characters) for name in settings.board.hidden},
        file=settings.file,
        texts=[(kept, list(map(shown, read.sheets)), read.faults) for kept, read in texts],
        filed=list(map(shown, filed)),
        filed_faults=faults,
        back=request.args.get("back"),
    )


@routes.post("")
def save() -> Response:
    board, characters = desk().board(), board_characters()
    rules, moderators, _ = _fields(characters)
    values = changed([rules, moderators])
    shown = was_shown() or {}
    changes: dict[Keys, Any] = _rules_change(values["rules"]) if "rules" in values else {}
    if "moderators" in values:
        before = "".join(shown["moderators"]).splitlines() if "moderators" in shown else board.moderators
        changes["moderators",] = _altered(board.moderators, before, values["moderators"] or [])
    before = shown.get("hidden", list(board.hidden))
    sent = ([text] if text in before else names_meant(text, characters) for text in request.form.getlist("hidden"))
    hidden = [name for names in sent for name in names]
    if ("hidden" in shown or "hidden" in request.form) and set(hidden) != set(before):
        changes["hidden",] = _altered(board.hidden, before, hidden)
    if changes:
        desk().change({key: value or None for key, value in changes.items()})
    unknown = [f'"{name}"' for name in hidden if name not in before and hides_nobody(name, characters)]
    said = f"Saved, but no character is called {listed(unknown)} yet, so that hides nobody." if unknown else "Saved."
    return go(url_for(".show", back=request.args.get("back")), said if changes else UNCHANGED)


@routes.post("/welcome")
def welcome() -> Response:
    said = "You can name the Storyteller later, under Your board."
    if "later" not in request.form:
        account, rules = " ".join(request.form.get("account", "").split()), request.form.get("rules")
        if not account_name(account) and (account or rules not in RULE_SETS):
            raise FieldError("account", 'Type the account\'s name, or press "Not now".')
        if rules in RULE_SETS:
            desk().change(_rules_change(rules))
        if account:
            desk().name_moderator(account)
        said = f"Saved. Rulings from {account} count from now on." if account else f"Saved. {said}"
    with desk().memory.changing() as remembered:
        remembered.welcomed = True
    return go(url_for("start.home"), said)


@routes.post("/new-key")
def new_key() -> Response:
    with desk().memory.changing() as remembered:
        remembered.bookmarklet_key = new_secret()
    said = "The key is changed. Delete the old bookmarklet, and drag the new one from the first page."
    return go(url_for(".show", back=request.args.get("back")), said)


def _fields(characters: Characters) -> tuple[FormField, FormField, FormField]:
    board = desk().board()
    rules, choices = board.rules or "detect", _RULES
    filed = parse_toml(desk().salvaged().text, "").get("rules", "diceless").strip()
    if filed.lower() not in RULE_SETS:  # choosing another would drop that file's house rules
        choices = {"filed": f"As in {filed}, with its house rules.", **choices}
        rules = "filed" if desk().memory.read().rules is None else rules
    advice = "One account a line: on ProBoards, its @login. Rulings that they post in a thread count."
    hideable = {"*": "Everyone"} | {name: name for name in (*board.hidden, *characters) if name != "*"}
    return (
        FormField("rules", "Rule set", "one", rules, choices=choices),
        FormField("moderators", "Moderators", "lines", board.moderators, advice),
        FormField("hidden", "Hidden characters", "several", board.hidden, choices=hideable),
    )


def _rules_change(choice: str | None) -> dict[Keys, Any]:
    if os.environ.get("PBP_RULES"):
        raise FieldError("rules", "PBP_RULES is set on this computer, and goes before any choice here. Unset it first.")
    filed = parse_toml(desk().salvaged().text, "").get("rules")
    return {("rules",): filed if choice == "filed" else choice if choice in RULE_SETS else None}


def _altered(now: Sequence[str], before: Sequence[str], after: Sequence[str]) -> list[str]:
    """The list as it is now, with what this form added and took away."""
    kept = (name for name in now if name in after or name not in before)
    return list(dict.fromkeys((*kept, *(name for name in after if name not in before))))
