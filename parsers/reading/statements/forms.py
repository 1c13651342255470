"""The form that someone is in. A change of form, "shifts to Lupus", is a roll's business."""

from parsers.reading.meanings import form_named
from parsers.reading.mood import is_denied, is_supposed
from parsers.reading.spotting import has_kind, wordings
from parsers.reading.statements.said import Said
from parsers.reading.tokens import Token, at, kinds, preceding, reaching
from pbp.model.action import Action
from pbp.model.game import Form

_BEFORE_FORM = kinds("equals everyone everyday comma open has colon minus he")
_NAME_LIST = kinds("name object and comma the")
_LIKEWISE = (["so", "is"], ["so", "are"], ["as", "is"])
_CHANGING = wordings(
    "warform fours transformation transforming change changes changed changing shape form sprouts lengthen lengthens "
    "shrinks reshape reshapes reknit"
)
_BESTIAL = wordings("fur muzzle snout pelt wolf paws swells grows tail hackles")
HINTS = _CHANGING | _BESTIAL


def read_forms(tokens: list[Token], mechanics: bool) -> Said:
    """As in "Ana and Bo are in Crinos, and so is Cy"."""
    stated = None
    for index, token in enumerate(tokens):
        if stated and token.kind == "name" and [t.text for t in preceding(tokens, index, 2)] in _LIKEWISE:
            yield Action("form", token.start, token.end, actor=token.meaning, form=stated), token
        elif token.kind == "form" and (form := _form_held(tokens, index)):
            owners = _owners(tokens, index, mechanics) if _is_stated(tokens, index, mechanics) else None
            if owners is None:
                yield Action("form-hint", token.start, token.end, form=form), token
            else:
                stated = form
                yield from _in_form(owners, form, token)


def read_change_hints(tokens: list[Token]) -> Said:
    """Story that may be a change of form leaves the form unsure."""
    hints = [token for token in tokens if token.text in HINTS or token.kind == "shift"]
    if hints:
        changing = next((token for token in hints if token.kind == "shift" or token.text in _CHANGING), None)
        token = changing or hints[0]
        yield Action("form-hint", token.start, token.end, what="" if changing else "beast"), token


def _form_held(tokens: list[Token], index: int) -> Form | None:
    """The form named, unless it is a term of a sum or is being shifted to."""
    token = tokens[index]
    if token.figure or token.used or has_kind(reaching(tokens, index, -1, kinds("semicolon bar attribute")), {"shift"}):
        return None
    return form_named(token)


def _is_stated(tokens: list[Token], index: int, mechanics: bool) -> bool:
    """As in "in Crinos", "Ana (Crinos)", or among mechanics "Form: Crinos"."""
    before, after = at(tokens, index - 1), at(tokens, index + 1)
    itemised = before.kind in ("colon", "bar", "comma", "open", "") and after.kind not in (
        "attribute",
        "weapon",
        "word",
    )
    labelled = mechanics and (itemised or before.text == "form")
    follows_name = before.kind in ("open", "colon", "equals") and at(tokens, index - 2).kind in ("name", "object")
    stated = before.kind == "in" or labelled or (follows_name and after.kind != "word")
    denied = index > 0 and is_denied(tokens, index - 1)
    return stated and not denied and not is_supposed(tokens, index)


def _owners(tokens: list[Token], index: int, mechanics: bool) -> list[Token] | None:
    """The names or the "everyone" in this form: none for the sentence's subject, and None if it may be anyone."""
    last = index - (2 if at(tokens, index - 1).kind == "in" else 1)
    place = _before_verb(tokens, last)
    everyone = [token for token in tokens[place + 1 : last + 1] if token.kind == "everyone"][:1]
    names: list[Token] = []
    while (token := at(tokens, place)).kind in _NAME_LIST:
        if token.kind in ("name", "object") and "\n" not in token.meaning:
            names.append(token)
            if len(names) == 1 and at(tokens, place - 1).kind == "comma" and not everyone:
                break  # "Having hit Ana, Bo is in Crinos"
        place -= 1
    if names or everyone:
        return names[::-1] or everyone
    return [] if mechanics or token.kind in ("", "i") else None


def _before_verb(tokens: list[Token], place: int) -> int:
    """Back past "are both" or "still stands": small words, and one verb that is not known."""
    verb_passed = False
    while True:
        token = at(tokens, place)
        if token.kind == "word" and token.text.endswith("s") and not verb_passed:
            verb_passed = True
        elif token.kind not in _BEFORE_FORM:
            return place
        place -= 1


def _in_form(owners: list[Token], form: Form, token: Token) -> Said:
    if not owners:
        yield Action("form", token.start, token.end, form=form), token
    for owner in owners:
        if owner.kind == "everyone":
            yield Action("form", token.start, token.end, form=form, what="all"), token
        else:
            yield Action("form", token.start, token.end, actor=owner.meaning, form=form), token
