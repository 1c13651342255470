"""A token's kind is a plain string, so a misspelt one would simply never match. These tests see that none is."""

import ast
import tomllib
from pathlib import Path
from typing import get_args

import pytest

import parsers.reading
from parsers.reading.text.lexicon import WORDS
from pbp.model.action import RollKind, StatementKind

# The kinds that are not keys of words.toml.
GIVEN_BY_THE_READER = {
    "": "nothing: what lies beyond either end of a sentence",
    "word": "a word that the lexicon does not list",
    "number": "a figure that no label has taken",
    "fraction": "3.5",
    "attribute": "an Attribute, from traits.toml",
    "ability": "an Ability, from traits.toml or the rule set",
    "point": "Rage, Gnosis or Willpower",
    "gift": "a Gift, from the rule set or a sheet",
    "d10": "a dice expression, with its pool as the figure",
    "undrawn": "a roller's tag that shows no dice",
    "link": "a web address",
    "faces": "all the faces of a roll",
    "arms": "a weapon as a term of a damage pool",
    "bonus": "a term whose label is not known",
    "willpower": "Willpower that is spent on a success",
    "name": "a character; once subjects are known, one who acts",
    "object": "a character who is acted on",
}
_TABLES = tomllib.loads(WORDS.read_text(encoding="utf-8"))
TOKEN_KINDS = {key.partition(":")[0] for key in (*_TABLES["words"], *_TABLES["signs"])} | set(GIVEN_BY_THE_READER)
ACTION_KINDS = {*get_args(RollKind), *get_args(StatementKind)}
SOURCES = sorted(path for path in Path(parsers.reading.__file__).parent.rglob("*.py") if path.parent.name != "sheets")


def strings(node):
    parts = node.elts if isinstance(node, ast.Tuple | ast.Set | ast.List) else [node]
    return {part.value for part in parts if isinstance(part, ast.Constant) and isinstance(part.value, str)}


def holds_kinds(node):
    """`token.kind`, `sentence.kinds`, or a set of kinds by its usual name."""
    return getattr(node, "attr", None) in ("kind", "kinds") or getattr(node, "id", None) == "found"


def unknown_kinds(source):
    of_tokens, of_either = set(), set()  # an Action has a kind too
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Call(func=ast.Name("kinds"), args=[names]):
                of_tokens.update(*(text.split() for text in strings(names)))
            case ast.Call(func=ast.Name("Token"), args=[kind, *_]):
                of_tokens |= strings(kind)
            case ast.Call(func=ast.Attribute(value=owner, attr="isdisjoint"), args=[others]) if holds_kinds(owner):
                of_tokens |= strings(others)
            case ast.Compare(left=left, comparators=[right]) if holds_kinds(left) or holds_kinds(right):
                of_either |= strings(left) | strings(right)
            case ast.Assign(targets=[ast.Tuple(targets)], value=ast.Tuple(values)):
                of_either.update(*(strings(v) for t, v in zip(targets, values, strict=False) if holds_kinds(t)))
            case ast.Assign(targets=[target], value=value) if holds_kinds(target):
                of_either |= strings(value)
    return (of_tokens - TOKEN_KINDS) | (of_either - TOKEN_KINDS - ACTION_KINDS)


def test_the_reader_names_only_kinds_that_exist():
    unknown = {path.name: kinds for path in SOURCES if (kinds := unknown_kinds(path.read_text(encoding="utf-8")))}
    assert SOURCES
    assert unknown == {}


@pytest.mark.parametrize(
    "source",
    [
        'kinds("dice sucesses")',
        'Token("sucesses", "", 0, 0)',
        'token.kind == "sucesses"',
        'at(tokens, 1).kind not in ("dice", "sucesses")',
        '"sucesses" in sentence.kinds',
        'found.isdisjoint(("dice", "sucesses"))',
        'token.kind = "sucesses"',
        'token.kind, token.meaning = "sucesses", "result"',
    ],
)
def test_a_misspelt_kind_is_seen(source):
    assert unknown_kinds(source) == {"sucesses"}
