"""One roll while it is being read."""

from dataclasses import dataclass, field

from parsers.reading.rolls.initiative import fill_initiative
from parsers.reading.tokens import Token, at
from parsers.reading.rolls.working import Working
from pbp.model.action import Action, Figure, RollKind
from pbp.model.game import DamageType

_ATTACKING = {"brawl", "melee", "firearms", "archery"}


@dataclass(slots=True)
class Draft:
    action: Action
    subject: str | None
    line: int
    sentence: int
    headed: bool = False  # a word says what kind of roll it is
    declared: bool = False  # it counts even with no figures
    from_story: bool = False
    terse: bool = False  # its heading is more a label than a sentence
    cause: str = ""  # the fire or the fall that its sentence names
    labelled: bool = False  # its heading opens a clause, as a label does
    supposed: bool = False  # its first figure stands under an "if" or a "would"
    harm: DamageType | None = None  # the kind of damage that its first result is in
    numbers: list[Figure] = field(default_factory=list)  # all that its sentences offered, but for labelled terms
    speaks_of_dice: bool = False
    working: Working = field(default_factory=Working)
    tokens: list[Token] = field(default_factory=list)  # an initiative's, which are read together
    taken: Action | None = None  # what a soak's closing sum leaves

    @property
    def has_figures(self) -> bool:
        return self.working.has_figures or any(token.figure or token.faces for token in self.tokens)

    @property
    def is_complete(self) -> bool:
        if self.kind != "initiative":
            return self.working.finished
        return any(
            token.kind in ("equals", "total") and at(self.tokens, place + 1).figure
            for place, token in enumerate(self.tokens[-8:], max(len(self.tokens) - 8, 0))
        )

    @property
    def kind(self) -> str:
        return self.action.kind if self.headed else kind_by_terms(self.working)

    @property
    def is_talk(self) -> bool:
        """A figure with no working is a roll only if it is labelled as one, or has its result with it."""
        action = self.action
        if (
            action.terms
            and all(term.figure and term.figure.value <= 0 for term in action.terms)
            and not self.working.counted
        ):
            return action.kind != "damage"
        if action.terms or "halved" in action.notes or action.kind == "initiative" or "no-dice-shown" in action.notes:
            return self.supposed and not action.faces and not (action.successes or action.counted)
        if action.faces:
            return self.supposed and not self.labelled
        if not action.has_figures or (
            action.kind in ("fetish", "gift", "rage-roll", "raging-up") and not self.supposed
        ):
            return False
        whole = action.pool is not None and (action.successes or action.counted) is not None
        return (self.supposed and not self.labelled) or not (self.labelled or self.declared or (whole and self.headed))

    def _is_damage(self) -> bool:
        """Whatever its heading, a sum with a carry-over in it, or that ends in a kind of damage, is damage."""
        traits = set(self.working.names("trait"))
        return traits <= {"strength"} and bool(
            self.harm or (self.working.names("carry") and len(self.working.terms) > 1)
        )

    def finish(self) -> Action:
        if self.action.kind == "initiative" or (not self.headed and self.kind == "initiative"):
            self.action.kind = "initiative"
            fill_initiative(self.action, self.tokens, self.speaks_of_dice)
            self.action.notes |= self.working.notes & {"no-dice-shown"}
            return self.action
        if not self.headed:
            self.action.kind = kind_by_terms(self.working)
            self.action.what = self.action.what or ("dodge" if self.action.kind == "defense" else "")
        self.working.fill(self.action)
        action = self.action
        if action.kind in ("attack", "defense", "roll") and self._is_damage():
            action.kind, action.notes = "damage", action.notes | ({"parry"} if action.what == "parry" else set())
            action.what, action.damage_type = action.what if self.action.kind == "attack" else "", self.harm
            self.headed = self.labelled = True
        placed = {
            figure.start for figure in (action.pool, action.counted, action.successes, action.difficulty) if figure
        }
        placed |= {term.figure.start for term in action.terms if term.figure} | {
            each.figure.start for each in action.subtotals
        }
        action.spare = tuple(figure.value for figure in self.numbers if figure.start not in placed)
        worked = action.terms or action.faces or "halved" in action.notes
        if not worked and (
            action.kind == "roll" or (action.kind == "attack" and not action.pool and not action.target)
        ):
            action.notes |= {"stray-figure"}  # as likely to be talk as a roll
        return self.action


def kind_by_terms(working: Working) -> RollKind:
    """With no heading, the traits say what a roll is."""
    traits, roles = set(working.names("trait")), {term.role for term in working.terms}
    if "dodge" in traits:
        return "defense"
    if traits & _ATTACKING:
        return "attack"
    if traits == {"wits", "dexterity"}:
        return "initiative"
    if traits <= {"strength"} and (roles & {"weapon", "carry"}):
        return "damage"
    if traits == {"stamina", "primal-urge"}:
        return "shift"
    if traits <= {"stamina"} and (roles & {"armor", "gift"} or traits):
        healing: Figure | None = working.difficulty
        return "healing" if healing and healing.value == 8 else "soak"
    return "rage-roll" if working.names("point") == ["rage"] and not traits else "roll"
