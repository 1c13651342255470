"""A labelled fight, as corpus/README.md describes it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from parsers.markup import plain_text
from parsers.reading.notation.parser import NotAMoveError, parse_move
from parsers.reading.people.cast import gather_cast
from parsers.reading.sheets.finder import find_sheets
from parsers.reading.text.lexicon import Lexicon
from pbp.model.move import Move
from pbp.model.sheet import Sheet
from pbp.model.thread import Post
from pbp.rules.loading import load_rule_set
from pbp.sheets.files import load_sheets

CORPUS = Path(__file__).parents[1] / "corpus"
ASIDE = CORPUS / "aside"
LABEL = "» "
FEWEST_WRITERS = 3  # who must share a feature for it to be learnt


class CorpusError(ValueError):
    """A fight's file does not follow the format."""


@dataclass
class Label:
    """One line of notation, and the stretch of the post that it stands under."""

    line: str
    moves: list[Move]
    start: int
    end: int


@dataclass
class LabelledFight:
    name: str
    rules: str = "diceless"
    storytellers: tuple[str, ...] = ()
    sheets: tuple[Sheet, ...] = ()  # those given beside the thread
    cast: list[Sheet] = field(default_factory=list)  # and those posted in it
    aliases: dict[str, list[str]] = field(default_factory=dict)
    posts: list[Post] = field(default_factory=list)
    labels: list[list[Label]] = field(default_factory=list)  # by post
    slips: list[tuple[int, str]] = field(default_factory=list)  # each one's post and rule
    wounds: dict[str, dict[str, int]] = field(default_factory=dict)

    @property
    def writer(self) -> str:
        """A file of many short threads is one writer's, and so is a folder of whole fights."""
        return self.name.partition(": ")[0] if ": " in self.name else self.name.partition("/")[0]

    def named(self, words: str) -> str | None:
        """A label names a character in full, or by a word that only their name has."""
        names = [sheet.name for sheet in self.cast]
        wanted = words.strip('"').casefold()
        whole = [name for name in (*names, *self.aliases) if name.casefold() == wanted]
        by_part = [name for name in names if wanted in name.casefold().split()]
        if whole and (whole[0] in names or len(by_part) != 1):
            return whole[0]
        return by_part[0] if len(by_part) == 1 else None


def load_fights(*places: Path) -> list[LabelledFight]:
    """Those in some files and folders. A file holds one fight, or several that each open with "# NAME"."""
    if missing := [place for place in places if not place.exists()]:
        raise CorpusError(f"There is no {missing[0]}.")
    fights = []
    for path in (path for place in places for path in ([place] if place.is_file() else sorted(place.rglob("*.fight")))):
        text, name = path.read_text(encoding="utf-8"), f"{path.parent.name}/{path.stem}"
        lone, *named = re.split(r"^# (.+)\n(?=rules:)", text, flags=re.MULTILINE)
        fights += [parse_fight(name, lone, path)] if lone.strip() else []
        fights += [parse_fight(f"{name}: {own}", body, path) for own, body in zip(named[::2], named[1::2], strict=True)]
    return fights


def training_fights() -> list[LabelledFight]:
    return load_fights(*(folder for folder in sorted(CORPUS.iterdir()) if folder.is_dir() and folder != ASIDE))


def parse_fight(name: str, text: str, path: Path) -> LabelledFight:
    header, *posts = re.split(r"^=== (.+)\n", text, flags=re.MULTILINE)
    fight = LabelledFight(name)
    facts = [tuple(part.strip() for part in line.partition(":")[::2]) for line in header.splitlines() if line.strip()]
    for key, value in facts:
        _take_fact(fight, key, value, path)
    vocabulary = load_rule_set(fight.rules).vocabulary
    written = [_unlabelled(body) for body in posts[1::2]]
    for number, (author, (text, _)) in enumerate(zip(posts[::2], written, strict=True), 1):
        fight.posts.append(Post(author.strip(), text, number))
    found = [find_sheets(post.text, post.author, vocabulary) for post in fight.posts]
    fight.cast = gather_cast(fight.sheets, fight.posts, found)
    fight.aliases = {fight.named(name) or name: aliases for name, aliases in fight.aliases.items()}
    fight.wounds = {fight.named(name) or name: levels for name, levels in fight.wounds.items()}
    lexicon, faults = Lexicon(vocabulary, fight.cast), list[str]()
    for post, (_, lines) in zip(fight.posts, written, strict=True):
        fight.labels.append(list(_labels(fight, post, lines, lexicon, faults)))
    if faults:
        raise CorpusError("\n".join((name, *faults)))
    return fight


def _take_fact(fight: LabelledFight, key: str, value: str, path: Path) -> None:
    name, _, rest = (part.strip() for part in value.partition("="))
    if key == "rules" and value in ("diceless", "rolled"):
        fight.rules = value
    elif key == "storyteller":
        fight.storytellers += (value,)
    elif key == "sheets":
        fight.sheets = _sheets(path.with_name(value))
    elif key == "who":
        fight.aliases[name] = [alias.strip() for alias in rest.split(",") if alias.strip()]
    elif key == "wounds":
        levels = {kind: int(count) for count, kind in re.findall(r"(\d+) (bashing|lethal|aggravated)", rest)}
        fight.wounds[name] = {"bashing": 0, "lethal": 0, "aggravated": 0} | levels
    else:
        raise CorpusError(f'The header cannot have "{key}: {value}".')


@cache
def _sheets(path: Path) -> tuple[Sheet, ...]:
    return load_sheets([path])


def _unlabelled(body: str) -> tuple[str, list[tuple[str, int, int]]]:
    """A post's own text, and each label with the stretch of it since the labels before."""
    text, labels, start, labelled = "", [], 0, False
    for line in plain_text(body)[0].splitlines():
        if line.startswith(LABEL):
            labels.append((line.removeprefix(LABEL).strip(), start, len(text)))
            labelled = True
        elif not line.startswith("> "):
            start, labelled = len(text) if labelled else start, False
            text += f"{line}\n"
    return text.rstrip("\n"), labels


def _labels(
    fight: LabelledFight, post: Post, lines: list[tuple[str, int, int]], lexicon: Lexicon, faults: list[str]
) -> Iterator[Label]:
    for line, start, end in lines:
        if line.startswith("slip: "):
            fight.slips.append((post.number, line.removeprefix("slip: ").strip()))
            continue
        try:
            yield Label(line, parse_move(line, 0, lexicon, fight.named), start, min(end, len(post.text)))
        except NotAMoveError as error:
            faults.append(f"post {post.number}: {line}\n    {error}")
