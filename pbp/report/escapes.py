"""A player's words, made harmless for each format: one line that cannot mark up, link, ping, roll or end a reply."""

import re
import unicodedata

BREAK = "\u200b"  # a zero-width space: unseen on a forum, and dropped when pbp reads the thread again

# The words of REPLY_OPENS and REPLY_CLOSES, and what follows them in each.
_MARKER = re.compile(r"(combat) (audit)(?=\W{0,8}(?::|pbp))", re.IGNORECASE)
_JOINERS = "\u200c\u200d"  # invisible, but part of the spelling in some scripts and emoji

_BBCODE_BRACKETS = str.maketrans("[]", "［］")
_BBCODE_LIVE = re.compile(
    r"""@                          # a mention
      | :(?=//) | www(?=\.)        # a link
      | [:;](?=[-')(:DPO]) | 8(?=-?\)) | \?(?=\?\?)   # a smiley
      | &(?=\#?\w+;)               # an entity, which could spell a bracket
    """,
    re.VERBOSE | re.IGNORECASE,
)
_MARKDOWN_PUNCTUATION = re.compile(
    r"""[\\`*_\[\]<>^~&]
      | ^[\#+-]                                         # a heading or a list
      | :(?=//) | (?<=\w)\.(?=[^\W\d]) | (?<=www)\.     # a link
    """,
    re.VERBOSE | re.IGNORECASE,
)
_MARKDOWN_MENTION = re.compile(r"(?<![a-z0-9])([ur])/", re.IGNORECASE)


def printable(text: str) -> str:
    """With its spacing kept, and nothing that a terminal would obey."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def plain(text: str) -> str:
    """One line, with no terminal codes or changes of direction."""
    text = " ".join(text.split())
    if not text.isprintable():
        text = " ".join("".join(letter for letter in text if letter.isprintable() or letter in _JOINERS).split())
    # A reader may fold look-alike letters and drop joiners, so a marker is looked for as it would see it.
    folded = " ".join(re.sub(f"[{_JOINERS}]", "", unicodedata.normalize("NFKC", text)).split())
    return _MARKER.sub(r"\1-\2", folded) if _MARKER.search(folded) else text


def bbcode(text: str) -> str:
    # ProBoards has no escape that is known to work, so a bracket becomes its full-width twin.
    return _BBCODE_LIVE.sub(rf"\g<0>{BREAK}", plain(text).translate(_BBCODE_BRACKETS))


def markdown(text: str) -> str:
    """Escapes only what can take effect, since each escape counts towards Reddit's limit."""
    text = _MARKDOWN_PUNCTUATION.sub(r"\\\g<0>", plain(text))
    text = re.sub(r"^(\d+)([.)])", r"\1\\\2", text)  # would start a list
    text = _MARKDOWN_MENTION.sub(rf"\1\\/{BREAK}", text)
    text = re.sub("^=", "&#61;", text)  # would underline the line above into a heading
    # Old Reddit misreads an escaped mark just before the stars that close bold text.
    text = re.sub(r"\\([*\\])$", lambda mark: f"&#{ord(mark[1])};", text)
    # Old Reddit splits a table cell at an escaped pipe too.
    return text.replace("|", "&#124;").replace("@", f"@{BREAK}")
