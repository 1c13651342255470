"""What a word says of the kind of roll that is meant, and how that is written into the roll."""

from dataclasses import dataclass

from parsers.reading.rolls.draft import Draft
from pbp.model.action import Note, RollKind
from pbp.model.game import Form

# Of two headings side by side ("sword parry", "parry damage"), the higher names the roll.
RANKS = {
    "roll": 0, "attack": 1, "rage-roll": 1, "healing": 2, "fetish": 2, "defense": 2, "damage": 3, "soak": 4,
    "raging-up": 5,
}  # fmt: skip


@dataclass(slots=True)
class Heading:
    kind: RollKind
    what: str = ""  # as on an Action
    declares: bool = False  # it says that the thing is done, and needs no figures
    in_game_terms: bool = False  # and so counts even among the story
    in_passing: bool = False  # "held for a dodge": no roll, unless figures follow at once
    form: Form | None = None
    note: Note | None = None

    def merge_into(self, draft: Draft) -> None:
        action = draft.action
        if "parry" in (self.what, action.what) and "damage" in (self.kind, action.kind):
            action.notes |= {"parry"}
        if not draft.headed or (self._outranks(action.kind) and not draft.has_figures):
            self._rename(draft)
        if self.kind == action.kind or (action.kind, self.kind) == ("damage", "attack"):
            if not action.what or (is_vague(action.what) and not is_vague(self.what)):
                action.what = self.what
            action.form = self.form or action.form
        if self.note:
            action.notes |= {self.note}
        draft.headed = True

    def _outranks(self, kind: str) -> bool:
        return kind in RANKS and RANKS.get(self.kind, 0) > RANKS[kind]

    def _rename(self, draft: Draft) -> None:
        action = draft.action
        keeps_weapon = (action.kind, self.kind) == ("attack", "damage")
        if draft.headed and not keeps_weapon:
            action.what = ""
        action.kind, draft.declared = self.kind, False
        if self.kind == "soak":
            action.incoming = action.incoming or draft.working.take_back_levels()


def is_vague(what: str) -> bool:
    """A verb such as "attacks" or "shoots", where a weapon may yet be named."""
    return what.startswith("~")
