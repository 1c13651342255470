"""Questions about what an action states, before any rule is applied."""

from pbp.model.action import Action, Figure

COMBAT = ("attack", "defense", "damage", "soak")

# Stands in for a roll that pbp works out, since nobody has posted it.
UNSTATED = Action("roll", 0, 0)


def shows_pool(action: Action) -> bool:
    return bool(action.pool or action.terms or action.faces)


def was_rolled(action: Action) -> bool:
    """Whether or not this copy of the page shows the dice."""
    return action.has_figures or "no-dice-shown" in action.notes


def dice_successes(action: Action) -> Figure | None:
    """The count before Willpower, or else the only count given."""
    return action.counted or action.successes


def named_target(action: Action) -> str | None:
    """None too where the name fits several characters."""
    return None if action.target == "?" else action.target


def has_term(action: Action, *roles: str) -> bool:
    return any(term.role in roles for term in action.terms)


def names(action: Action, *wanted: str) -> bool:
    """Whether any of these is a part of its pool."""
    return any(term.name in wanted for term in action.terms)


def figure_for(action: Action, role: str) -> int | None:
    return next((term.figure.value for term in action.terms if term.role == role and term.figure), None)


def rating_for(action: Action, trait: str) -> int | None:
    return next((term.figure.value for term in action.terms if term.name == trait and term.figure), None)


def amount_of(action: Action) -> int:
    return action.amount.value if action.amount else 0
