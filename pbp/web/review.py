"""What a fight asks of its moderator: the open questions and the proved mistakes, each with its words."""

from collections.abc import Sequence
from dataclasses import dataclass

from pbp.archive.record import Record
from pbp.model.answer import Answer
from pbp.model.audit import Audit, AuditedPost
from pbp.model.finding import Finding
from pbp.model.thread import Post, account_of
from pbp.replay.stored import line_at
from pbp.replay.storytellers import Sign, signs_of_a_storyteller
from pbp.web.rulings import name_of, post_named

_AROUND = 130  # characters shown on each side of the words in question


@dataclass(frozen=True, slots=True)
class Item:
    finding: Finding
    post: Post  # that holds its words, which for a question may come before the finding's
    line: int | None
    words: tuple[str, str, str]  # what comes before them, the words themselves, and what comes after
    at: int | None = None  # where they start
    retyped: bool = False

    @property
    def as_talk(self) -> str:
        return str(Answer("talk", name_of(self.post), "", self.line))


@dataclass(frozen=True, slots=True)
class Review:
    accounts: list[Sign]  # that may be the moderator's own
    questions: list[Item]
    mistakes: list[Item]
    others: list[Finding]

    @property
    def open(self) -> int:
        return len(self.accounts) + len(self.questions)

    def post_of(self, asked: Finding) -> Post:
        return next(item.post for item in self.questions if item.finding == asked)


def review_of(record: Record, audit: Audit) -> Review:
    asked = [each for each in audit.findings if each.question or (each.rule == "unread" and each.span)]
    mistakes = [each for each in audit.findings if each.level == "mistake"]
    others = [each for each in audit.findings if each not in asked and each.level != "mistake"]
    return Review(
        _accounts(record, audit),
        [_item(each, audit) for each in sorted(asked, key=lambda each: each.question is None)],
        [_item(each, audit) for each in mistakes if not each.left_out],
        sorted(others, key=lambda each: each.level != "unchecked"),
    )


def _accounts(record: Record, audit: Audit) -> list[Sign]:
    if record.board.moderators:
        return []
    posts = (post_named(each.post, audit.thread.posts) for each in record.rulings if each.kind == "player")
    known = {account_of(post) for post in posts if post} | set(map(str.casefold, record.board.bots))
    return [sign for sign in signs_of_a_storyteller(audit) if account_of(sign.post) not in known]


def _item(finding: Finding, audit: Audit) -> Item:
    audited, span = audit.posts[finding.post - 1], finding.span
    answer = Answer.parse(finding.question.choices[0].ruling) if finding.question else None
    if answer and (post := post_named(answer.post, audit.thread.posts)):
        meant = audit.posts[post.number - 1]
        lines = meant.lines[answer.line - 1 : answer.line] if answer.line else ()
        if meant is not audited or not span or any(not line.start <= span[0] <= line.end for line in lines):
            audited, span = meant, next(((line.start, line.end) for line in lines), None)
    post, text = audit.thread.posts[audited.post.number - 1], audited.post.text
    if not span or span[0] == span[1]:
        return Item(finding, post, None, (_mechanics(audited), "", ""), retyped=text != post.text)
    line = line_at(text, span[0])
    retyped = any(each.written for each in audited.lines[line - 1 : line])
    return Item(finding, post, line, _around(text, span), None if retyped else span[0], retyped)


def _mechanics(audited: AuditedPost) -> str:
    lines = [line for line in audited.lines if line.zone in ("mechanics", "unread")] or audited.lines
    text = "\n".join(audited.post.text[line.start : line.end] for line in lines)
    return text if len(text) <= 3 * _AROUND else f"…{text[-3 * _AROUND :].partition(' ')[2]}"


def _around(text: str, span: Sequence[int]) -> tuple[str, str, str]:
    before, after = text[: span[0]].rpartition("\n")[2], text[span[1] :].partition("\n")[0]
    if len(before) > _AROUND:
        before = f"…{before[-_AROUND:].partition(' ')[2]}"
    if len(after) > _AROUND:
        after = f"{after[:_AROUND].rpartition(' ')[0]}…"
    return before, text[span[0] : span[1]][: 5 * _AROUND], after
