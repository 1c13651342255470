"""A thread as its moves, in the notation. Audited in its turn, it gives the same mistakes and wounds."""

from collections.abc import Iterator

from pbp.model.audit import BETWEEN_MOVES, ENTRANCE, Audit, AuditedPost

_NO_MOVE = "..."


def render_moves(audit: Audit) -> str:
    ruled = (
        post.post.text[line.start : line.end] for post in audit.posts for line in post.lines if line.zone == "ruling"
    )
    counts_lines = any(" line " in ruling.lower() for ruling in ruled)
    posts = (("=== " + post.post.author, *(list(_lines(post, counts_lines)) or [_NO_MOVE])) for post in audit.posts)
    return "".join(f"{line}\n" for post in posts for line in post)


def _lines(post: AuditedPost, counts_lines: bool) -> Iterator[str]:
    """Sheets and rulings stay as written. Where a ruling `counts_lines`, each line keeps its number."""
    for line in post.lines:
        moves = line.reading.split(BETWEEN_MOVES) if line.reading else []
        if line.zone in ("sheet", "ruling"):
            yield from (move for move in moves if move.startswith(ENTRANCE) and not counts_lines)
            yield post.post.text[line.start : line.end]
        else:
            yield from [line.reading or _NO_MOVE] if counts_lines else moves
