"""A dice bot's answer is a roll by whoever asked for it, of the kind that they declared."""

from collections.abc import Sequence
from dataclasses import replace

from parsers.reading.people.roster import Roster
from pbp.model.action import Action, Reading
from pbp.model.thread import Post


def credit_asker(post: Post, actions: list[Action], earlier: Sequence[Reading], roster: Roster) -> None:
    """`earlier` are the last few posts."""
    answers = [action for action in actions if action.faces and action.actor is None]
    asker = _asker(post, earlier) if answers else None
    if asker is None:
        return
    requests = [action for action in asker.actions if _awaits_dice(action)]
    for answer in answers:
        request = requests.pop(0) if requests else None
        answer.actor = request.actor if request else next(iter(roster.played_by(asker.post)), None)
        answer.notes |= {"bot-answer"}
        if request and answer.kind in ("roll", request.kind):
            _take_declaration(answer, request)


def _take_declaration(answer: Action, request: Action) -> None:
    answer.kind, answer.what, answer.target = request.kind, request.what, request.target
    answer.notes = (answer.notes - {"stray-figure"}) | (request.notes & {"specialty", "head", "willpower"})
    if request.difficulty and not answer.difficulty:
        answer.difficulty = replace(request.difficulty, start=answer.start, end=answer.start)


def _awaits_dice(action: Action) -> bool:
    rolled = action.faces or action.successes
    return not rolled and (action.has_figures or action.kind in ("attack", "defense", "soak"))


def _asker(post: Post, earlier: Sequence[Reading]) -> Reading | None:
    """The one whom the bot names or replies to, or else the post just above."""
    askers = [each for each in earlier if any(line.zone == "command" for line in each.lines)]
    for asker in reversed(askers):
        if asker.post.author.casefold() in post.text.casefold() or (post.parent and post.parent == asker.post.id):
            return asker
    return askers[-1] if askers and askers[-1] is earlier[-1] else None
