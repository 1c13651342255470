"""What a fight asks of its moderator: the open questions and the proved mistakes, each with its words."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pbp.archive.record import StoredFight
from pbp.model.answer import Answer
from pbp.model.audit import Audit
from pbp.model.finding import Finding
from pbp.model.thread import Post, account_of
from pbp.replay.players.storytellers import Sign, signs_of_a_storyteller
from pbp.replay.rulings.stored import line_at
from pbp.report.outline import blow_of
from pbp.web.decisions.excerpts import lines_of_a_move
from pbp.web.decisions.rulings import name_of, post_named

_BLOWS = 8
_AROUND = 130  # characters shown on each side of the words in question


@dataclass(frozen=True, slots=True)
class Item:
    finding: Finding
    post: Post  # that holds its words
    ruled_on: Post  # that its answers are about
    line: int | None = None
    words: tuple[str, str, str] | None = None  # what comes before them, the words themselves, and what comes after
    at: int | None = None  # where they start
    retyped: bool = False
    fighter: str = ""  # whose wounds are asked about
    blows: tuple[tuple[int, str], ...] = ()  # for a question on wounds, each that landed, with its post

    @property
    def as_talk(self) -> str:
        return str(Answer("talk", name_of(self.post), "", self.line))


@dataclass(frozen=True, slots=True)
class Review:
    accounts: list[Sign]  # that may be the moderator's own
    questions: list[Item]
    mistakes: list[Item]
    given: list[Item]
    others: list[Finding]

    @property
    def open(self) -> int:
        return len(self.accounts) + len(self.questions)

    def post_of(self, asked: Finding) -> Post:
        return next(item.ruled_on for item in self.questions if item.finding == asked)


def review_of(record: StoredFight, audit: Audit, given: Sequence[Finding]) -> Review:
    """`given` are the mistakes that a posted reply has told already."""
    asked = [each for each in audit.findings if each.question or (each.rule == "unread" and each.span)]
    mistakes = [each for each in audit.findings if each.level == "mistake" and not each.left_out]
    others = [each for each in audit.findings if each not in asked and each.level != "mistake"]
    return Review(
        _accounts(record, audit),
        [_item(each, audit) for each in sorted(asked, key=lambda each: each.question is None)],
        [_item(each, audit) for each in mistakes if each not in given],
        [_item(each, audit) for each in mistakes if each in given],
        sorted(others, key=lambda each: each.level != "unchecked"),
    )


def _accounts(record: StoredFight, audit: Audit) -> list[Sign]:
    if record.board.moderators:
        return []
    posts = (post_named(each.post, audit.thread.posts) for each in record.rulings if each.kind == "player")
    known = {account_of(post) for post in posts if post} | set(map(str.casefold, record.board.bots))
    return [sign for sign in signs_of_a_storyteller(audit) if account_of(sign.post) not in known]


def _item(finding: Finding, audit: Audit) -> Item:
    audited, span = audit.posts[finding.post - 1], finding.span
    answer = Answer.parse(finding.question.choices[0].ruling) if finding.question else None
    about = post_named(answer.post, audit.thread.posts) if answer else None
    if answer and about and answer.line:
        lines = audit.posts[about.number - 1].lines[answer.line - 1 : answer.line]
        for line in lines:
            if about.number != finding.post or not span or not line.start <= span[0] <= line.end:
                audited, span = audit.posts[about.number - 1], (line.start, line.end)
    post, text = audit.thread.posts[audited.post.number - 1], audited.post.text
    fighter = answer.name if answer and not answer.line else ""
    item = Item(finding, post, about or post, fighter=fighter, blows=_blows_at(fighter, audit))
    if not span or span[0] == span[1]:
        return item
    number = line_at(text, span[0])
    retyped = any(each.written for each in audited.lines[number - 1 : number])
    move = [audited.lines[at - 1] for at in lines_of_a_move(audited, min(number, len(audited.lines)))]
    words = _around(text, span, (min(move[0].start, span[0]), max(move[-1].end, span[1])))
    return replace(item, words=words, line=number, at=None if retyped else span[0], retyped=retyped)


def _blows_at(name: str, audit: Audit) -> tuple[tuple[int, str], ...]:
    blows = (each for each in audit.exchanges if each.target == name and (each.levels or each.outcome == "unsure"))
    return tuple((blow.last_post, blow_of(blow).result) for blow in blows)[-_BLOWS:]


def _around(text: str, span: Sequence[int], move: Sequence[int]) -> tuple[str, str, str]:
    """With all the lines of its `move`, since the dice may be on the line above their count."""
    before = text[text.rfind("\n", 0, move[0]) + 1 : span[0]]
    after = text[span[1] : move[1]] + text[move[1] :].partition("\n")[0]
    if len(before) > _AROUND:
        before = f"…{before[-_AROUND:].partition(' ')[2]}"
    if len(after) > _AROUND:
        after = f"{after[:_AROUND].rpartition(' ')[0]}…"
    return before, text[span[0] : span[1]][: 5 * _AROUND], after
