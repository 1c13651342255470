"""A board's corrections as labelled examples for the reader, in the format of corpus/README.md and with no names."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, count, product

from parsers.reading.notation.printer import name_for
from parsers.reading.people.roster import name_words
from pbp.archive.record import StoredFight
from pbp.model.audit import AuditedPost
from pbp.model.move import Move, Order
from pbp.model.thread import account_name, is_moderator
from pbp.replay.rulings.stored import on_their_words, written_lines
from pbp.web.decisions.excerpts import moves_on
from pbp.web.rule_book import RuleBook

_CORRECTIONS = ("retype", "by", "against", "with", "talk")
_UNLABELLED = frozenset(("halved", "by-account", "bot-answer", "pool-or-result", "difficulty-or-pool", "again"))
_LINK = re.compile(r"(?:https?://|www\.)\S+|\S+@\S+\.\w+")
_MENTION = re.compile(r"(?<![\w/])(@|/?u/)[\w-]+")
_SYLLABLES = ("Os We Ta Il Bru Ke Mo Ra Fe Dy".split(), "vin rek lath mund sca dric nor wyn".split())  # noqa: SIM905


def examples(records: Iterable[StoredFight]) -> str:
    """One short thread for each fight, which holds only the posts that were corrected."""
    threads = filter(None, map(_thread, records))
    return "".join(f"# corrections {number}\n{thread}" for number, thread in enumerate(threads, 1))


def corrected_posts(record: StoredFight) -> list[AuditedPost]:
    placed = on_their_words(record.rulings, record.thread)
    numbers = {post.number for post, _, now in placed if now and now.kind in _CORRECTIONS}
    return [each for each in record.audit.posts if each.post.number in numbers and each.lines]


class _Aliases:
    """Made-up names. A description such as "tall guard" is nobody's name, and stays."""

    def __init__(self, record: StoredFight) -> None:
        audit = record.audit
        text = "\n".join(post.text for post in audit.thread.posts)
        accounts = (name for post in audit.thread.posts for name in (post.author, post.login) if name)
        players = (sheet.player for sheet in audit.sheets if sheet.player)
        distinct = dict.fromkeys(map(account_name, chain(accounts, players)))
        self._words = {account: f"player{number}" for number, account in enumerate(distinct, 1)}
        sheeted = (name for sheet in audit.sheets for name in (sheet.name, *sheet.nicknames))
        proper = [word for name in (*sheeted, *dict(audit.nicknames)) for word in name_words(name)]
        moved = (name for post in audit.posts for each in post.actions for name in (each.actor, each.target) if name)
        named = (*audit.called("*"), *moved, *(each.wording for each in record.board.lessons if each.kind == "name"))
        proper += [word for name in named for word in name_words(name) if not _is_common(word, text)]
        made_up = ("".join(parts) + "a" * more for more in count() for parts in product(*_SYLLABLES))
        fresh = (name for name in made_up if name.lower() not in text.lower())
        self._words |= {word: next(fresh) for word in dict.fromkeys(proper) if word.isalpha() and len(word) > 1}
        longest_first = sorted(filter(None, self._words), key=len, reverse=True)
        self._known = re.compile(rf"(?<![^\W_])(?:{'|'.join(map(re.escape, longest_first))})(?=s?(?![^\W_]))", re.I)

    def __call__(self, text: str) -> str:
        text = _MENTION.sub(r"\1someone", _LINK.sub("(link)", text))
        return self._known.sub(lambda found: self._words.get(found[0].casefold(), "Someone"), text)


def _is_common(word: str, text: str) -> bool:
    return re.search(rf"\b(?:[Tt]he|[Aa]n?)(?: [a-z]+)? {re.escape(word)}\b", text) is not None


def _thread(record: StoredFight) -> str:
    posts = corrected_posts(record)
    if not posts:
        return ""
    audit, alias, lexicon = record.audit, _Aliases(record), RuleBook(record).lexicon
    lines, cast, storytellers = [], dict[str, None](), dict[str, None]()
    for audited in posts:
        post = audit.thread.posts[audited.post.number - 1]
        author = alias(account_name(post.author))
        lines.append(f"=== {author}")
        if is_moderator(post, record.board.moderators):
            storytellers[author] = None
        labels: list[str] = []
        for number, (text, read) in enumerate(zip(written_lines(post.text), audited.lines, strict=True), 1):
            if read.zone in ("reply", "ruling", "sheet"):
                continue
            if read.reading or (read.zone != "mechanics" and read.written is None):  # the move above has ended
                lines, labels = [*lines, *labels], []
            lines.append(re.sub(r"^(?=[»>#]|===)", "- ", alias(text)))
            for stated in moves_on(audit, post.number, number, record.rulings, lexicon):
                cast |= dict.fromkeys(_names(stated.move))
                labels.append(f"» {stated.changed(lambda move: _as_label(move, alias)).line}")
        lines += labels
    header = [f"rules: {audit.rules}", *(f"storyteller: {each}" for each in storytellers)]
    header += [f"who: {name_for(alias(name)).strip(chr(34))} = {', '.join(_wordings(alias(name)))}" for name in cast]
    return "".join(f"{line}\n" for line in (*header, *lines))


def _names(move: Move) -> Iterator[str]:
    yield from (name for name in (move.actor, move.other) if name and name != "?")
    yield from move.names if isinstance(move, Order) else ()


def _wordings(name: str) -> list[str]:
    return list(dict.fromkeys((name, *(word for word in name.split() if word.isalpha() and len(word) > 3))))


def _as_label(move: Move, alias: _Aliases) -> Move:
    """A label holds what the post states, and none of the reader's doubts."""
    actor, target = (name and alias(name) for name in (move.actor, move.other))
    if isinstance(move, Order):
        move = replace(move, names=tuple(map(alias, move.names)))
    return replace(move.against(target), actor=actor, notes=move.notes - _UNLABELLED, guessed=frozenset(), stand_ins=())
