"""Which accounts may be the Storyteller's, where no moderator is named."""

from typing import NamedTuple

from pbp.model.audit import Audit, AuditedPost
from pbp.model.kind import Kind
from pbp.model.thread import Post, account_name, account_of, accounts_of


class Sign(NamedTuple):
    post: Post
    what: str  # that the account does there
    plays: bool = False  # it has a sheet too, so its lines about others may have gone to that character


def signs_of_a_storyteller(audit: Audit) -> list[Sign]:
    """The first for each account."""
    players = {sheet.name: account_name(sheet.player) for sheet in audit.sheets if sheet.player}
    signs: dict[str, Sign] = {}
    for audited in audit.posts:
        post = audited.post
        own = [name for name, player in players.items() if player in accounts_of(post)]
        extras = {each.name for each in audit.standings if each.name not in players} | set(own[1:])
        if not (post.guest or post.deleted) and (what := _sign_in(audited, extras if own else set())):
            signs.setdefault(account_of(post), Sign(post, what, plays=bool(own and extras)))
    return list(signs.values())


def _sign_in(audited: AuditedPost, extras: set[str]) -> str:
    zones = {line.zone for line in audited.lines}
    if "ruling" in zones or "reply" in zones:
        return "posted a ruling" if "ruling" in zones else "posted an audit"
    if any(action.kind == Kind.ATTACK and action.actor in extras for action in audited.actions):
        return "has a character, and also moves an enemy"
    if extras and any(action.kind == Kind.ROUND for action in audited.actions):
        return "has a character, and also calls the round"
    return "has a character, and also sets the scene" if extras and audited.post.number == 1 else ""
