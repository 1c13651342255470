"""The cast panel: merging, renaming, removing and adding fighters, and setting their state."""

import re
from collections.abc import Iterator

from flask import Blueprint, Response, request

from pbp.model.answer import Answer, wounds_in_words
from pbp.model.audit import Audit, Standing
from pbp.model.board import Lesson
from pbp.model.errors import PbpError
from pbp.model.game import ATTRIBUTES, DAMAGE_TYPES, FORMS, FUELS, POINTS
from pbp.model.naming import short_name
from pbp.report.standings import rows
from pbp.web.decisions import rulings
from pbp.web.decisions.decision import deciding
from pbp.web.desk import fight_asked_for
from pbp.web.forms.fields import FieldError
from pbp.web.responses import page

routes = Blueprint("cast", __name__, url_prefix="/fight")

TRAITS = (*ATTRIBUTES, "athletics", "brawl", "dodge", "firearms", "melee", "primal-urge")
_MOST = 20


@routes.get("/cast")
def show() -> Response:
    record = fight_asked_for()
    audit = record.audit
    return page(
        "cast",
        record=record,
        audit=audit,
        fighters=zip(audit.standings, rows(audit), strict=True),
        chosen=request.args.get("name"),
        forms=FORMS,
        figures=_figures,
        traits=TRAITS,
        naming=rulings.naming,
    )


@routes.post("/cast")
def change() -> Response:
    with deciding() as decision:
        post = decision.post()
        changes, other = _changes(request.form.get("do", ""), decision.audit)
        answers = [Answer.parse(f"after post {rulings.name_of(post)}, {words}") for words in changes]
        if None in answers:
            raise PbpError("pbp cannot make a ruling of that. Try a plainer name.")
        name = request.form.get("name", "")
        sheeted = any(sheet.name == name for sheet in decision.audit.sheets)
        decision.rule(list(filter(None, answers)), [Lesson("name", name, other)] if other and not sheeted else [])
    return decision.told(post, f"Ruled: {'; '.join(changes)}.")


def _changes(what: str, audit: Audit) -> tuple[list[str], str]:
    """The words of each ruling, and the name that the fighter goes by from now on if that changes."""
    if what == "end":
        return ["end the fight"], ""
    if what == "add":
        stats = " ".join(request.form.get("stats", "").split())[:300]
        return [f"add {_new_name('newcomer', audit)}{': ' if stats else ''}{stats}"], ""
    fighter = next((each for each in audit.standings if each.name == request.form.get("name")), None)
    if fighter is None:
        raise PbpError("That fighter is no longer in this fight. Reload the page.")
    match what:
        case "merge":
            other = request.form.get("into", "")
            if other == fighter.name or other not in audit.called("*"):
                raise FieldError("into", f"Choose who {fighter.name} really is.")
            return [f"merge {fighter.name} into {other}"], other
        case "rename":
            other = _new_name("to", audit, but=fighter.name)
            return [f"rename {fighter.name} to {other}"], other
        case "remove":
            return [f"remove {fighter.name}"], ""
        case "out":
            return [f"{fighter.name} is out of the fight"], ""
    if changes := list(_state(fighter)):
        return changes, ""
    raise PbpError(f"That is how {fighter.name} stands already, so nothing was changed.")


def _new_name(field: str, audit: Audit, but: str = "") -> str:
    name = " ".join(request.form.get(field, "").split())
    if not re.fullmatch(r"[^\W_][\w '’#.-]*", name) or short_name(name) != name or name == but:
        raise FieldError(field, "Type a new name, of up to six words and 40 letters.")
    if any(each.casefold() == name.casefold() and each != but for each in audit.called("*")):
        raise FieldError(field, f"{name} is in this fight already.")
    return name


def _figures(fighter: Standing) -> tuple[str, ...]:
    """Those that the panel sets. A spirit's Essence is its health."""
    health = DAMAGE_TYPES if fighter.essence is None else ("essence",)
    return (*health, *POINTS, *(() if fighter.blood is None else ("blood",)))


def _state(fighter: Standing) -> Iterator[str]:
    """Only what differs from the record is ruled on."""
    form, name = request.form, fighter.name
    wounds: dict[str, int] = {kind: _figure(kind) or 0 for kind in _figures(fighter) if kind in DAMAGE_TYPES}
    if wounds and (form.get("confirm") or any(levels != getattr(fighter, kind) for kind, levels in wounds.items())):
        yield f"{name} has {wounds_in_words(wounds)}"
    for point in POINTS + FUELS:
        is_confirmed = point == "essence" and form.get("confirm")
        if (left := _figure(point)) is not None and (is_confirmed or left != getattr(fighter, point)):
            yield f"{name} has {left} {point.title()}"
    if form.get("form") in FORMS and form["form"] != fighter.form:
        yield f"{name} is in {form['form'].title()}"
    if (rating := _figure("rating")) is not None:
        if form.get("trait") not in TRAITS:
            raise FieldError("trait", "Choose the trait that this rating is for.")
        yield f"{name} has {form['trait'].title()} {rating}"


def _figure(field: str) -> int | None:
    typed = request.form.get(field, "").strip()
    most = 99 if field in FUELS else _MOST
    if typed and not (re.fullmatch("[0-9]{1,2}", typed) and int(typed) <= most):
        raise FieldError(field, f"Type a whole number from 0 to {most}.")
    return int(typed) if typed else None
