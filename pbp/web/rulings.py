"""A moderator's rulings on the page: made from a form, added, and told in words."""

from collections.abc import Sequence

from pbp.model.answer import Answer
from pbp.model.board import Ruling
from pbp.model.errors import PbpError
from pbp.model.thread import Post

LONGEST_LINE = 1000  # it has to fit in a reply


def name_of(post: Post) -> str:
    """A link means the same post in every moderator's copy, where a number may not."""
    return post.url or str(post.number)


def is_on(ruling: Answer | Ruling, post: Post) -> bool:
    return ruling.post in (post.url, str(post.number))


def new_ruling(post: Post, kind: str, line: int | None = None, text: str = "") -> Answer | Ruling:
    """For an "answer" to a question, `text` is the `Ruling:` line of the choice."""
    match kind:
        case "stands" | "void" | "ignores-armor":
            return Ruling(kind, name_of(post))
        case "retype":
            return _retyped(post, line, " ".join(text.split()))
        case "answer" if answer := Answer.parse(text[:LONGEST_LINE]):
            return answer
    raise PbpError("That is not a ruling that pbp knows. Reload the page and try again.")


def with_ruling(rulings: Sequence[Answer | Ruling], post: Post, new: Answer | Ruling) -> tuple[Answer | Ruling, ...]:
    """`new` takes the place of any that it contradicts."""
    if isinstance(new, Answer):
        beaten = [old for old in rulings if isinstance(old, Answer) and old.post == new.post and new.overrules(old)]
        return (*(old for old in rulings if old not in beaten), new)
    return (*without_ruling(rulings, post, new.kind, new.line), new)


def without_ruling(
    rulings: Sequence[Answer | Ruling], post: Post, kind: str, line: int | None
) -> tuple[Answer | Ruling, ...]:
    kinds = ("stands", "void") if kind in ("stands", "void") else (kind,)
    return tuple(old for old in rulings if not (is_on(old, post) and old.kind in kinds and old.line == line))


def in_words(ruling: Answer | Ruling) -> str:
    if isinstance(ruling, Answer):
        return f"{ruling.words[0].upper()}{ruling.words[1:]}."
    return {
        "stands": "This post stands as written.",
        "void": "This post is void.",
        "ignores-armor": "This post's damage ignores armor.",
        "retype": f"Line {ruling.line} reads: {ruling.text}",
    }.get(ruling.kind, "")


def _retyped(post: Post, line: int | None, text: str) -> Ruling:
    if line is None or not 1 <= line <= sum(bool(written.strip()) for written in post.text.split("\n")):
        raise PbpError(f"Post {post.number} has no such line. Reload the page and choose it again.")
    if not text:
        raise PbpError("Type what the line should say. To strike out a whole post, void it.")
    if len(text) > LONGEST_LINE:
        raise PbpError(f"A retyped line can have up to {LONGEST_LINE:,} characters. Keep just its figures.")
    return Ruling("retype", name_of(post), line, text)
