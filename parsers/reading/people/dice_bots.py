"""A dice bot's answer is a roll by whoever asked for it, of the kind that they declared."""

from collections.abc import Sequence
from dataclasses import replace

from parsers.reading.people.roster import Roster
from parsers.reading.text.zones import Line
from pbp.model.action import Action, Reading
from pbp.model.thread import Post


def as_answer(move: Action, asker: Reading, roster: Roster) -> Action:
    requests = [each for each in asker.actions if _awaits_dice(each)]
    fitting = [each for each in requests if each.kind == move.kind] or ([] if "kind" not in move.guessed else requests)
    move = replace(move, notes=move.notes | {"bot-answer"})
    if not fitting:
        own = roster.played_by(asker.post)
        return replace(move, actor=own[0], guessed=move.guessed - {"actor"}) if len(own) == 1 else move
    request = next((each for each in fitting if each.size == move.size), fitting[0])
    difficulty = request.difficulty and replace(request.difficulty, start=move.start, end=move.start)
    return replace(
        move,
        kind=request.kind,
        actor=request.actor,
        target=request.target or move.target,
        what=request.what,
        difficulty=move.difficulty or difficulty,
        notes=move.notes | (request.notes & {"specialty", "head", "willpower"}),
        guessed=(move.guessed & {"figures"}) | request.guessed,
    )


def _awaits_dice(move: Action) -> bool:
    rolled = move.faces or move.successes
    return not rolled and (move.has_figures or move.kind in ("attack", "defense", "soak"))


def asker_of(post: Post, lines: Sequence[Line], earlier: Sequence[Reading]) -> Reading | None:
    """The one whom the bot names or replies to, or else the post just above. `earlier` are the last few."""
    if any(line.zone == "command" for line in lines):
        return None
    askers = [each for each in earlier if any(line.zone == "command" for line in each.lines)]
    for asker in reversed(askers):
        if asker.post.author.casefold() in post.text.casefold() or (post.parent and post.parent == asker.post.id):
            return asker
    return askers[-1] if askers and askers[-1] is earlier[-1] else None
