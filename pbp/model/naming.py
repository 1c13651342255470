"""Players choose the names that pbp's own sentences hold, so a name must not be able to pass for a sentence."""

_MOST_WORDS, _MOST_LETTERS = 6, 40
_WORDS_KEPT = 3


def short_name(name: str) -> str:
    """One that is too long keeps its first words, and any number that tells it from its fellows."""
    words = name.split()
    if len(words) <= _MOST_WORDS and len(name) <= _MOST_LETTERS:
        return name
    number = f" {words.pop()}" if len(words) > 1 and words[-1].isdigit() and len(words[-1]) < 4 else ""
    return " ".join(words[:_WORDS_KEPT])[: _MOST_LETTERS - len(number)].rstrip() + number


def quoted(words: str) -> str:
    """For a thing that no rule names."""
    return '"' + short_name(words.replace('"', "")) + '"'
