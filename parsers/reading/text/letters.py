"""Changes to a text that leave every letter in its place, so that a token's span is also its span in the post."""

import re

_PLAIN_SIGNS = {
    "‘’‚ʼ": "'", "“”„": '"', "−–‐‑": "-", "÷": "/", "×": "x", "⇒→➔➜⟶►": ">",
    "［": "[", "］": "]", "（": "(", "）": ")", "：": ":", "＝": "=", "＋": "+", "\u00a0\u2009\u202f": " ",
}  # fmt: skip
_PLAIN = {sign: plain for signs, plain in _PLAIN_SIGNS.items() for sign in signs}
_END_OF_A_LIST = re.compile(r"(?:(?<=\d \d)|(?<=\d 10))`(?= \d)")  # in "`7 2 9` 2", the last 2 is no face


def fold(text: str) -> str:
    """Plain signs and lower case, letter for letter."""
    text = text.replace("\t", " ")
    if "`" in text:
        text = _END_OF_A_LIST.sub(";", text).replace("`", " ")
    if not text.isascii():
        for sign, plain in _PLAIN.items():
            if sign in text:
                text = text.replace(sign, plain)
    lower = text.lower()
    return lower if len(lower) == len(text) else "".join(letter.lower()[0] for letter in text)


def blank(match: re.Match[str]) -> str:
    """Spaces in place of the match, with its line breaks kept."""
    text = match[0]
    return "\n".join(" " * len(row) for row in text.split("\n")) if "\n" in text else " " * len(text)


def blank_span(text: str, start: int, end: int) -> str:
    return text[:start] + " " * (end - start) + text[end:]
