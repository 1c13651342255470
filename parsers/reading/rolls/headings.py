"""The words that say what kind of roll is meant, and how a second such word bears on the first."""

from dataclasses import dataclass

from parsers.reading.rolls.draft import Draft
from parsers.reading.mood import is_hedged
from parsers.reading.statements.plain import form_named
from parsers.reading.tokens import FILLER, Token, at, beside, kinds, reaching
from pbp.model.action import Note, RollKind
from pbp.model.game import Form

_KINDS: dict[str, RollKind] = {
    "attack": "attack", "weapon": "attack", "defense": "defense", "damage": "damage", "soak": "soak",
    "initiative": "initiative", "healing": "healing", "raging-up": "raging-up", "rage-roll": "rage-roll",
    "shift": "shift", "gift": "gift", "fetish": "fetish",
}  # fmt: skip
HEADINGS = frozenset(_KINDS) | kinds("point activate form escape")
# Of two headings side by side ("sword parry", "parry damage"), the higher names the roll.
_RANK = {
    "roll": 0,
    "attack": 1,
    "rage-roll": 1,
    "healing": 2,
    "fetish": 2,
    "defense": 2,
    "damage": 3,
    "soak": 4,
    "raging-up": 5,
}
_SPOKEN_OF = kinds("the you from of for object if")
_PAST = ("ed", "bitten", "shot")


@dataclass(slots=True)
class Heading:
    kind: RollKind
    what: str = ""
    declares: bool = False  # it says that the thing is done, and needs no figures
    in_game_terms: bool = False  # and so counts even among the story
    in_passing: bool = False  # "held for a dodge": no roll, unless figures follow at once
    vague: bool = False  # "attacks", where a weapon may yet be named
    form: Form | None = None
    note: Note | None = None

    def merge_into(self, draft: Draft) -> None:
        action = draft.action
        if "parry" in (self.what, action.what) and "damage" in (self.kind, action.kind):
            action.notes |= {"parry"}
        if not draft.headed or (not draft.has_figures and _RANK.get(self.kind, 0) > _RANK.get(action.kind, 9)):
            if draft.headed and not (action.kind == "attack" and self.kind == "damage"):
                action.what = ""
            action.kind, draft.declared = self.kind, False
            if self.kind == "soak":
                action.incoming = action.incoming or draft.working.take_back_levels()
        if self.kind == action.kind or (action.kind, self.kind) == ("damage", "attack"):
            if not action.what or (action.what.startswith("~") and not self.vague):
                action.what = self.what
            action.form = self.form or action.form
        if self.note:
            action.notes |= {self.note}
        draft.headed = True

    def overrule(self, draft: Draft) -> None:
        action = draft.action
        if action.what == "parry":
            action.notes |= {"parry"}
        if action.kind not in ("attack", self.kind):
            action.what = ""
        action.kind, draft.headed = self.kind, True

    def refines(self, draft: Draft, same_sentence: bool) -> bool:
        """Whether this heading only says more about a roll that has no figures yet."""
        action = draft.action
        if self.kind == draft.kind:
            named_twice = self.what and action.what and self.what != action.what and "~" not in self.what + action.what
            return not named_twice or (
                self.kind == "attack" and same_sentence and not action.target and not draft.declared
            )
        if draft.kind in ("gift", "fetish") and self.kind in ("gift", "fetish"):
            return same_sentence
        if self.kind not in _RANK or draft.kind not in _RANK:
            return False
        if _RANK[self.kind] < _RANK[draft.kind]:
            return (
                (same_sentence and not (self.declares and self.kind in ("attack", "defense")))
                or draft.kind == "raging-up"
                and self.kind != "attack"
            )
        return (
            same_sentence
            and not (draft.declared and (action.target or draft.kind == "defense" and self.kind == "soak"))
            and not (draft.kind == "attack" and action.target)
        )

    def explains(self, draft: Draft, same_sentence: bool, figures_follow: bool) -> bool:
        """Whether this heading belongs to a roll that is part-way through its sum."""
        if self.kind == draft.kind:
            return not (
                self.declares and draft.working.total and draft.action.target and not same_sentence and figures_follow
            )
        if draft.kind == "damage":
            return self.kind in ("attack", "defense") and not self.declares
        if draft.kind == "raging-up":
            return self.kind in ("healing", "rage-roll")
        return (
            not self.declares
            and (
                not figures_follow
                or (draft.kind, self.kind) in (("soak", "damage"), ("soak", "attack"), ("defense", "attack"))
            )
            and not draft.working.total
        )

    def concludes(self, draft: Draft, same_sentence: bool, figures_follow: bool) -> bool:
        """Whether this heading gives the outcome of a finished roll: the form reached, or the levels healed."""
        if (draft.kind, self.kind) in (("raging-up", "healing"), ("rage-roll", "healing"), ("healing", "healing")):
            return draft.action.amount is None and self.note is None
        if self.kind == draft.kind == "shift":
            return not figures_follow or draft.action.form is None
        if self.kind == "fetish" and draft.kind == "roll":
            return same_sentence
        return (
            self.kind == draft.kind
            and not figures_follow
            and not self.declares
            or (self.kind == draft.kind and same_sentence and not figures_follow)
        )


def heading_at(tokens: list[Token], index: int, draft: Draft | None) -> Heading | None:
    token = tokens[index]
    if (
        token.kind == "point"
        and not token.figure
        and "roll" in (beside(tokens, index, -1, FILLER | {"rating"}).kind, at(tokens, index + 1).kind)
    ):
        rolled_for = draft is not None and draft.kind in ("gift", "fetish") and not draft.has_figures
        return (
            None
            if rolled_for
            else Heading("rage-roll" if token.meaning == "rage" else "roll", token.meaning, in_game_terms=True)
        )
    if (
        token.meaning == "rage"
        and token.kind == "point"
        and not token.figure
        and beside(tokens, index, 1, kinds("colon comma open")).kind in ("dice", "d10")
        and not (draft and draft.kind == "raging-up" and not draft.has_figures)
    ):
        return Heading("rage-roll")
    if token.kind == "activate" and beside(tokens, index, 1, FILLER).kind == "weapon":
        return Heading("fetish", declares=not is_hedged(tokens, index))
    if (
        token.kind == "form"
        and not token.figure
        and at(tokens, index - 1).text in ("to", "into")
        and not (draft and draft.kind == "shift" and draft.action.form)
    ):
        return Heading("shift", declares=not is_hedged(tokens, index), form=form_named(token))
    if token.kind == "escape" and any(
        each.kind in ("frenzy", "point") or "frenzy" in each.text for each in tokens[max(0, index - 12) : index + 12]
    ):
        return Heading("roll", "willpower", note="leaving-frenzy")
    kind = _KINDS.get(token.kind)
    if (
        kind is None
        or (token.figure and token.kind in ("gift", "damage") and (token.kind == "gift" or draft))
        or token.sign > 0
    ):
        return None
    before, after = at(tokens, index - 1), at(tokens, index + 1)
    if kind == "soak" and draft and draft.kind == "gift" and draft.has_figures and after.kind == "dice":
        return None  # what the Gift gives
    plain = not is_hedged(tokens, index) and not token.text.endswith(_PAST)
    if kind == "gift":
        return _gift(tokens, index, draft, plain)
    if kind == "shift":
        forms = [
            t
            for t in reaching(tokens, index, 1, kinds("attribute semicolon bar attack weapon"), 12)
            if t.kind == "form" and not t.figure
        ]
        reached = [t for t in forms if beside(tokens, tokens.index(t), -1, FILLER).kind not in ("from", "of")] or forms[
            1:
        ]
        form = form_named(reached[-1]) if reached else None
        return Heading("shift", declares=bool(form) and not is_hedged(tokens, index), in_game_terms=True, form=form)
    if kind in ("attack", "defense"):
        spoken_of = (
            before.kind in _SPOKEN_OF
            or (before.possessive and before.foreign)
            or (before.kind == "a" and kind == "defense")
        )
        spoken_of = spoken_of and not at(tokens, index - 2).figure  # "8 dice of dodge"
        held = any(
            t.kind == "delay"
            for t in reaching(tokens, index, -1, kinds("semicolon colon"), 6)
            + reaching(tokens, index, 1, kinds("comma with use"), 3)
        )
        outcome = after.kind in ("failure", "taken") or after.text in ("hits", "is", "was")
        aimed = any(
            t.kind == "object" for t in reaching(tokens, index, 1, kinds("comma semicolon attribute number"), 7)
        )
        spoken_of = spoken_of or (
            before.text == "to" and kind == "defense" and at(tokens, index - 2).kind in ("word", "if", "not")
        )
        held = held or (
            beside(tokens, index, -1, FILLER).kind == "with" and draft is not None and draft.kind == "defense"
        )
        declares = plain and not spoken_of and not held and not outcome and (aimed or kind == "defense")
        vague = token.kind == "attack"
        return Heading(
            kind,
            f"~{token.meaning}" if vague else token.meaning,
            declares,
            in_passing=(held or outcome or spoken_of) and not aimed and after.kind != "colon",
            vague=vague,
        )
    rolled = kind == "healing" and after.kind == "roll"
    declares = (
        plain
        and before.kind not in _SPOKEN_OF | {"at", "number", "another", "he"}
        and after.kind != "dice"
        and (kind in ("soak", "raging-up", "fetish") or rolled)
    )
    return Heading(kind, declares=declares, in_game_terms=kind == "raging-up", note="another" if rolled else None)


def _gift(tokens: list[Token], index: int, draft: Draft | None, plain: bool) -> Heading | None:
    """A Gift named in the middle of another roll explains it, and is not being activated."""
    token = tokens[index]
    earlier = reaching(tokens, index, -1, kinds("semicolon bar"), 8)
    later = reaching(tokens, index, 1, kinds("semicolon bar attack weapon"), 6)
    paid = any(t.kind == "point" and t.used for t in earlier + later) or any(
        t.kind in ("activate", "spend") for t in earlier + later[:2]
    )
    still = any(t.text in ("still", "already", "up", "active", "running") for t in later[:3] + earlier[:2])
    explains = beside(tokens, index, -1, FILLER).kind in ("because", "with", "from", "for", "plus") or (
        draft is not None and draft.has_figures and not draft.is_complete
    )
    if not plain or (not paid and (still or explains)):
        return None
    listed = at(tokens, index - 1).kind in ("", "open", "colon", "comma", "and", "name", "bar") and at(
        tokens, index + 1
    ).kind not in ("if", "not", "equals", "word", "has")
    used = paid or listed or at(tokens, index - 1).kind == "use" or at(tokens, index + 1).kind == "use"
    token.used = used
    paid = paid or beside(tokens, index, -1, FILLER).kind == "use"
    return Heading("gift", token.meaning, declares=used, in_game_terms=paid)
