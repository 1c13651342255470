"""The forms, kinds of damage and causes of harm that tokens name."""

from parsers.reading.tokens import Token, kinds
from pbp.model.game import DAMAGE_TYPES, FORMS, DamageType, Form

HARM = kinds("type levels damage")  # the labels of "2 lethal", "2 levels" and "2 damage"
COMBAT = kinds("attack weapon defense")

_FORMS: dict[str, Form] = {form: form for form in FORMS}
_DAMAGE_TYPES: dict[str, DamageType] = {kind: kind for kind in DAMAGE_TYPES}


def form_named(token: Token) -> Form | None:
    return _FORMS.get(token.meaning)


def damage_type(tokens: list[Token]) -> DamageType | None:
    """The first that is named."""
    for token in tokens:
        if token.kind == "type":
            return _DAMAGE_TYPES.get(token.meaning)
    return None


def cause_in(tokens: list[Token]) -> str:
    """Harm that has no attacker: "fire", or just "harm" for a fall or a blast."""
    causes = [token.meaning for token in tokens if token.kind == "cause"]
    return (max(causes) or "harm") if causes else ""
