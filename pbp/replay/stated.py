"""Questions about what a move states, before any rule is applied."""

from pbp.model.move import Figure, Move, OtherRoll, Roll

# Stands in for a roll that pbp works out, since nobody has posted it.
UNSTATED = OtherRoll()


def shows_pool(move: Roll) -> bool:
    return bool(move.pool or move.terms or move.faces)


def was_rolled(move: Roll) -> bool:
    """Whether or not this copy of the page shows the dice."""
    return move.has_figures or "no-dice-shown" in move.notes


def dice_successes(move: Roll) -> Figure | None:
    """The count before Willpower, or else the only count given."""
    return move.counted or move.successes


def named_target(move: Move) -> str | None:
    """None too where the name fits several characters."""
    return None if move.other == "?" else move.other


def has_term(move: Roll, *roles: str) -> bool:
    return any(term.role in roles for term in move.terms)


def names(move: Roll, *wanted: str) -> bool:
    """Whether any of these is a part of its pool."""
    return any(term.name in wanted for term in move.terms)


def figure_for(move: Roll, role: str) -> int | None:
    return next((term.figure.value for term in move.terms if term.role == role and term.figure), None)


def rating_for(move: Roll, trait: str) -> int | None:
    return next((term.figure.value for term in move.terms if term.name == trait and term.figure), None)
