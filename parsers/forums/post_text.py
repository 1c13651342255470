"""The last steps from typed text to a post's own words, which are the same for every source."""

import re
from collections.abc import Iterable

from parsers.markup import plain_text
from pbp.model.errors import PbpError
from pbp.model.thread import MAX_POST_LENGTH

_MOST_MARKUP = 20 * MAX_POST_LENGTH  # characters, tags included
_QUOTE_MARK = re.compile(r">(?: >)*(?: |$)")  # the space matters: dice rollers print ">>> name rolls" and ">7, 2"
_SENTENCE_END = re.compile(r"[.!?\n(\[]")  # not a colon, as the words before one may head a roll
_DIGIT = re.compile(r"\d")
_CHANCE = re.compile(r"\d\d?(?:,? \d\d?\b){3}|\[rand=")


def own_words(typed: str, quoted: Iterable[str] = (), *, author: str) -> tuple[str, tuple[str, ...]]:
    """`Post.text` and `Post.quotes`, from a post's BBCode and whatever its source has marked as quoted."""
    if len(typed) > _MOST_MARKUP:
        raise _too_long(author)
    text, quotes = plain_text(typed)
    for quote in quoted:
        said, inner = plain_text(quote)
        quotes += (said, *inner)
    # Reddit needs a blank line where a board needs none, so blank lines are dropped everywhere.
    lines, marked = _split_marked(_lines(text)) if ">" in text else (_lines(text), [])
    text = _once("\n".join(lines))
    # Tags do not count against a post, and nor does their being spelt out or closed on the way.
    if min(len(typed), len(text)) > MAX_POST_LENGTH:
        raise _too_long(author)
    return text, tuple(filter(None, ("\n".join(_lines(quote)) for quote in (*quotes, *marked))))


def _too_long(author: str) -> PbpError:
    return PbpError(
        f"A post by {author[:60]} is over the limit of {MAX_POST_LENGTH:,} characters. "
        "If it is really several posts, start each with a line such as '=== NAME'."
    )


def _lines(text: str) -> list[str]:
    return [line for line in text.split("\n") if line]


def _split_marked(lines: list[str]) -> tuple[list[str], list[str]]:
    """The lines that are not marked "> ", and each run of those that are."""
    own: list[str] = []
    runs: list[list[str]] = []
    quoting = False
    for line in lines:
        mark = _QUOTE_MARK.match(line)
        if mark and not quoting:
            runs.append([])
        quoting = bool(mark)
        (runs[-1] if mark else own).append(line[mark.end() :] if mark else line)
    return own, ["\n".join(run) for run in runs]


def _once(text: str) -> str:
    """Some saved pages hold a post's text twice over."""
    half = text[: len(text) // 2]
    between = text[len(half) : len(text) - len(half)]
    return half if text.endswith(half) and not between.strip() and _never_said_twice(half) else text


def _never_said_twice(text: str) -> bool:
    """A player may post the same sum twice, for two claws, but not the same story or the same dice."""
    story = any(len(part.split()) >= 4 and not _DIGIT.search(part) for part in _SENTENCE_END.split(text))
    return story or bool(_CHANCE.search(text))
