"""A dice bot's answer is a roll by whoever asked for it, of the kind that they declared."""

from collections.abc import Sequence
from dataclasses import replace

from parsers.reading.people.roster import Roster
from parsers.reading.text.zones import Line
from pbp.model.move import Attack, Defense, Move, Reading, Roll, Soak
from pbp.model.thread import Post

_DECLARED = ("weapon", "way", "cause", "gift", "attempt")  # what only the one who asks can say


def as_answer(move: Roll, asker: Reading, roster: Roster) -> Move:
    requests = [each for each in asker.moves if isinstance(each, Roll) and _awaits_dice(each)]
    fitting = [each for each in requests if each.kind == move.kind] or ([] if "kind" not in move.guessed else requests)
    move = replace(move, notes=move.notes | {"bot-answer"})
    if not fitting:
        own = roster.played_by(asker.post)
        if requests:  # it is of no kind that was asked for
            move = replace(move, guessed=move.guessed | {"kind"})
        return replace(move, actor=own[0], guessed=move.guessed - {"actor"}) if len(own) == 1 else move
    request = next((each for each in fitting if each.size == move.size), fitting[0])
    difficulty = request.difficulty and replace(request.difficulty, start=move.start, end=move.start)
    return request.like(
        move,
        **{field: value for field, value in vars(request).items() if field in _DECLARED},
        actor=request.actor,
        difficulty=move.difficulty or difficulty,
        notes=move.notes | (request.notes & {"specialty", "head", "willpower"}),
        guessed=(move.guessed & {"figures"}) | request.guessed,
    ).against(request.other or move.other)


def _awaits_dice(move: Roll) -> bool:
    rolled = move.faces or move.successes
    return not rolled and (move.has_figures or isinstance(move, Attack | Defense | Soak))


def asker_of(post: Post, lines: Sequence[Line], earlier: Sequence[Reading]) -> Reading | None:
    """The one whom the bot names or replies to, or else the post just above. `earlier` are the last few."""
    if any(line.zone == "command" for line in lines):
        return None
    askers = [each for each in earlier if any(line.zone == "command" for line in each.lines)]
    for asker in reversed(askers):
        if asker.post.author.casefold() in post.text.casefold() or (post.parent and post.parent == asker.post.id):
            return asker
    return askers[-1] if askers and askers[-1] is earlier[-1] else None
