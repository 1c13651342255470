"""An Audit, arranged for the audit view's templates."""

from collections.abc import Sequence
from dataclasses import dataclass

from pbp.archive.record import Record
from pbp.model.answer import Answer
from pbp.model.audit import Audit, AuditedPost
from pbp.model.board import Ruling
from pbp.model.errors import PbpError
from pbp.model.finding import Finding
from pbp.report.outline import Blow, blow_of
from pbp.rules.catalogue import explain_rule, rule_title
from pbp.rules.loading import load_rule_set, stored_rule_set
from pbp.web.marking import VERDICT_OF_LEVEL, Line, marked_lines
from pbp.web.rulings import in_words, is_on, name_of

POSTS_A_PAGE = 50


@dataclass(frozen=True, slots=True)
class KeptRuling:
    ruling: Answer | Ruling
    words: str
    posted: bool  # the thread has it too, so undoing it here changes nothing


@dataclass(frozen=True, slots=True)
class ShownPost:
    audited: AuditedPost
    lines: list[Line]
    findings: list[Finding]
    rulings: list[KeptRuling]
    blows: list[Blow]  # those that it settles, or leaves open

    @property
    def name(self) -> str:
        return name_of(self.audited.post)

    @property
    def doubtful_line(self) -> Line:
        """The one most likely to need retyping."""

        def doubt(line: Line) -> tuple[bool, bool, bool]:
            faulted = any(piece.figures[0].verdict != "right" for piece in line.pieces if piece.figures)
            return line.zone == "unread", faulted, line.zone == "mechanics"

        return max(self.lines, key=doubt)


class RuleBook:
    """The rules that one fight was ruled under, in words."""

    def __init__(self, record: Record) -> None:
        try:
            self._rule_set = stored_rule_set(record.audit.rules, record.tables)
        except PbpError:  # another release's tables may have a key that this one lacks
            self._rule_set = load_rule_set(record.audit.rules)

    def title(self, rule: str) -> str:
        try:
            return rule_title(rule)
        except PbpError:  # a fight ruled by another release may name a rule that this one lacks
            return rule

    def text(self, rule: str) -> str:
        try:
            return explain_rule(rule, self._rule_set)
        except PbpError:
            return ""


def page_of(number: int) -> int:
    return (number - 1) // POSTS_A_PAGE + 1


def worst_first(audit: Audit) -> list[Finding]:
    findings = (finding for finding in audit.findings if finding.post >= audit.since)
    return sorted(findings, key=lambda finding: (list(VERDICT_OF_LEVEL).index(finding.level), finding.post))


def shown_posts(audit: Audit, posts: Sequence[AuditedPost], rulings: Sequence[Answer | Ruling] = ()) -> list[ShownPost]:
    shown = []
    for audited in posts:
        findings = [finding for finding in audit.findings if finding.post == audited.post.number]
        kept = [
            KeptRuling(r, in_words(r), r not in (*audit.unposted_rulings, *audit.unposted_answers))
            for r in rulings
            if is_on(r, audited.post)
        ]
        blows = [blow_of(e) for e in audit.exchanges if e.last_post == audited.post.number and e.steps]
        shown.append(ShownPost(audited, marked_lines(audited, findings), findings, kept, blows))
    return shown
