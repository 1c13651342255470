"""YAML as keys and values, one record a character."""

import re
from collections.abc import Iterator

import yaml

from parsers.reading.sheets import lexicon
from parsers.reading.sheets.records import SheetRecord, label_of, plain_key, trait_of
from pbp.model.board import Vocabulary
from pbp.model.errors import PbpError
from pbp.model.game import FORMS

# A table is kept as its pairs and every value as its text, so that "000" is not 0 and a repeated key is not lost.
_Pairs = tuple[tuple[str, "_Value"], ...]
_Value = str | list["_Value"] | _Pairs

_MOST_VALUES = 500_000  # aliases can make a small file stand for a vast one
_RATING_KEYS = ("value", "score", "rating", "dots", "level", "permanent", "perm", "max", "maximum", "total")
_LEFT_KEYS = ("current", "left", "temp", "temporary", "remaining")
_YES, _NO = ("true", "yes"), ("false", "no", "")


def yaml_records(name: str, text: str, vocabulary: Vocabulary) -> list[SheetRecord]:
    try:
        budget = iter(range(_MOST_VALUES))
        documents = [_value(node, budget) for node in _composed(text)]
        return [list(_pairs("", each, vocabulary)) for root in documents for each in _characters(root, vocabulary)]
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        cause = getattr(error, "problem", None) or "it has a character that YAML does not allow"
        where = f" at line {mark.line + 1}" if mark else ""
        raise PbpError(f"{name} is not valid YAML{where}: {cause}. Check the indents, colons and quotes.") from None
    except (RecursionError, OverflowError):
        raise PbpError(f"{name} is nested too deeply, or repeats itself without end. Write the sheets out.") from None


def _composed(text: str) -> list[yaml.Node]:
    """As written, or failing that as a word processor or a forum has rewritten it."""
    text = re.sub(r"(?m)^```\w*$", "", text)
    text = re.sub(r"“([^“”\"\n]*)”", r'"\1"', text) if '"' not in text else text
    try:
        return list(yaml.compose_all(text, yaml.SafeLoader))
    except yaml.YAMLError:
        starred = re.sub(r"(?m)(?<=: )\*[*o0 ]*$", r"'\g<0>'", text.expandtabs(2))
        return list(yaml.compose_all(starred, yaml.SafeLoader))


def _value(node: yaml.Node, budget: Iterator[int]) -> _Value:
    if next(budget, None) is None:
        raise OverflowError
    if isinstance(node, yaml.ScalarNode):
        return "" if node.tag.endswith(":null") else str(node.value)
    if isinstance(node, yaml.SequenceNode):
        return [_value(item, budget) for item in node.value]
    pairs = [(_words(_value(key, budget)), _value(item, budget)) for key, item in node.value]
    own = {key for key, _ in pairs}
    bases = (base for key, item in pairs if key == "<<" for base in (item if isinstance(item, list) else [item]))
    merged = [pair for base in bases if isinstance(base, tuple) for pair in base if pair[0] not in own]
    return (*(pair for pair in pairs if pair[0] != "<<"), *merged)


def _characters(value: _Value, vocabulary: Vocabulary) -> Iterator[_Pairs]:
    """One character, a list of them, or a table of them by name, under any number of wrappers."""
    if isinstance(value, list):
        for item in value:
            yield from _characters(item, vocabulary)
    elif isinstance(value, tuple):
        if _is_a_character(value, vocabulary):
            yield value
            return
        for key, item in value:
            is_named = isinstance(item, tuple) and any(label_of(inner) == "name" for inner, _ in item)
            if isinstance(item, tuple) and not is_named and _is_a_character(item, vocabulary):
                yield (("name", key), *item)
            else:
                yield from _characters(item, vocabulary)


def _is_a_character(pairs: _Pairs, vocabulary: Vocabulary) -> bool:
    return any(
        trait_of(key, vocabulary)
        or (label_of(key) == "name" and isinstance(item, str))
        or (label_of(key) in ("traits", "abilities") and "sheet" not in key.lower())
        for key, item in pairs
    )


def _pairs(key: str, value: _Value, vocabulary: Vocabulary) -> Iterator[tuple[str, str]]:
    label = label_of(key)
    if isinstance(value, str):
        yield key, value
    elif isinstance(value, tuple) and trait_of(key, vocabulary):
        yield from _rating(key, value)
    elif label in (*lexicon.LISTS, "nicknames"):
        yield from ((key, item) for item in _items(value))
    elif label in ("wounds", "detail", "prose", "pools") or key.lower() in FORMS:
        yield key, _words(value)
    elif isinstance(value, list):
        for item in value:
            name, others = _name_apart(item)
            yield from _pairs(name, others, vocabulary) if name else _pairs("", item, vocabulary)
    else:
        for inner, item in value:
            is_known = not key or label or trait_of(inner, vocabulary) or label_of(inner) not in (None, "name")
            prefix = (
                "current " if key.lower() in _LEFT_KEYS else "" if is_known or not isinstance(item, str) else f"{key} "
            )
            yield from _pairs(prefix + inner, item, vocabulary)


def _rating(trait: str, pairs: _Pairs) -> Iterator[tuple[str, str]]:
    for key, value in pairs:
        if key.lower() in _RATING_KEYS:
            yield trait, _words(value)
        elif key.lower() in _LEFT_KEYS:
            yield f"current {trait}", _words(value)
        elif key.lower().startswith("spec"):
            yield "specialties", f"{plain_key(trait)} ({_words(value)})"
        else:
            yield f"{trait} {key}", _words(value)


def _items(value: _Value) -> Iterator[str]:
    """A list's items as a sheet would write them: "spear (damage Str+2, lethal)"."""
    name, others = _name_apart(value)
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        yield from (item for inner in value for item in _items(inner))
    elif name:
        yield f"{name} ({words})" if (words := _words(_with_strength_added(others))) else name
    else:
        for key, inner in value:
            if isinstance(inner, list):  # Gifts by level
                yield from _items(inner)
            else:
                details = inner if isinstance(inner, tuple) else (("", inner),)
                yield from _items((("name", plain_key(key)), *details))


def _with_strength_added(pairs: _Pairs) -> _Pairs:
    adds = any(key.lower() == "strength" and _words(value).lower() in _YES for key, value in pairs)
    return tuple(
        (key, f"Str+{_words(value)}" if adds and key.lower() == "damage" else value)
        for key, value in pairs
        if key.lower() != "strength"
    )


def _name_apart(value: _Value) -> tuple[str, _Pairs]:
    pairs = value if isinstance(value, tuple) else ()
    name = next((_words(item) for key, item in pairs if key.lower() == "name"), "")
    return name, tuple(pair for pair in pairs if pair[0].lower() != "name")


def _words(value: _Value) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, list):
        return ", ".join(map(_words, value))
    said = ((plain_key(key), _words(item)) for key, item in value)
    return ", ".join(
        key if text.lower() in _YES else f"{key} {text}".strip() for key, text in said if text.lower() not in _NO
    )
