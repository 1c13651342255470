"""An Audit, arranged for the audit view's templates."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from parsers.reading.text.lexicon import Lexicon
from pbp.archive.record import StoredFight
from pbp.model.audit import Audit, AuditedPost
from pbp.model.errors import PbpError
from pbp.model.finding import Finding
from pbp.model.kind import Kind
from pbp.model.sheet import Sheet
from pbp.model.thread import Post, account_name, accounts_of
from pbp.report.outline import Blow, blow_of
from pbp.rules.catalogue import explain_rule
from pbp.rules.loading import load_rule_set, stored_rule_set
from pbp.web.marking import MarkedLine, marked_lines
from pbp.web.rulings import KeptRuling

POSTS_A_PAGE = 50


@dataclass(frozen=True, slots=True)
class ShownPost:
    post: Post  # as its player wrote it
    audited: AuditedPost
    lines: list[MarkedLine]
    findings: list[Finding]
    rulings: list[KeptRuling]
    blows: list[Blow]  # those that it settles, or leaves open


class RuleBook:
    """The rules that one fight was ruled under, in words."""

    def __init__(self, record: StoredFight) -> None:
        self._sheets = record.audit.sheets
        try:
            self._rule_set = stored_rule_set(record.audit.rules, record.tables)
        except PbpError:  # another release's tables may have a key that this one lacks
            self._rule_set = load_rule_set(record.audit.rules)

    @property
    def lexicon(self) -> Lexicon:
        return Lexicon(self._rule_set.vocabulary, self._sheets)

    @property
    def weapons(self) -> list[str]:
        """The natural ones first, then the cast's own."""
        own = (weapon.name.lower() for sheet in self._sheets for weapon in sheet.weapons)
        return list(dict.fromkeys(("claw", "bite", "punch", "kick", *own, *sorted(self._rule_set.weapons))))

    @property
    def gifts(self) -> list[str]:
        own = (gift.lower() for sheet in self._sheets for gift in sheet.gifts)
        return list(dict.fromkeys((*own, *sorted(self._rule_set.gifts))))

    def text(self, rule: str) -> str:
        try:
            return explain_rule(rule, self._rule_set)
        except PbpError:
            return ""


def page_of(number: int) -> int:
    return (number - 1) // POSTS_A_PAGE + 1


def shown_posts(audit: Audit, posts: Sequence[AuditedPost], rulings: Sequence[KeptRuling] = ()) -> list[ShownPost]:
    shown = []
    for audited in posts:
        post = audit.thread.posts[audited.post.number - 1]
        findings = [finding for finding in audit.findings if finding.post == post.number]
        kept = [ruling for ruling in reversed(rulings) if ruling.post == post.number]
        blows = [blow_of(e) for e in audit.exchanges if e.last_post == post.number and e.steps]
        shown.append(ShownPost(post, audited, marked_lines(audited, findings), findings, kept, blows))
    return shown


def voices(audit: Audit, on_file: Sequence[Sheet]) -> list[tuple[str, str]]:
    """Whom a draft can be by, each with an account: the fight's characters, the board's others, then anyone else."""
    authors = {account: each.author for each in audit.thread.posts if not each.deleted for account in accounts_of(each)}
    moved = Counter(
        (action.actor, each.author)
        for each, audited in zip(audit.thread.posts, audit.posts, strict=True)
        for action in audited.actions
        if action.kind not in (Kind.WOUND, Kind.SOAK)  # an attacker may post those
    )
    sheets = (*on_file, *audit.sheets)
    players = {name: author for (name, author), _ in reversed(moved.most_common())}
    players |= {each.name: authors.get(account_name(each.player), each.player) for each in sheets if each.player}
    names = dict.fromkeys((*audit.called("*"), *sorted(each.name for each in on_file if each.player)))
    cast = [(name, players.get(name, name)) for name in names]
    others = (author for author in dict.fromkeys(authors.values()) if author not in dict(cast).values())
    return [
        *((name if name == author else f"{name} ({author})", author) for name, author in cast),
        *((each, each) for each in others),
    ]
