"""An audit's last touches from a moderator's rulings: whose words each line is, and which mistakes are left out."""

from collections.abc import Sequence
from dataclasses import replace

from pbp.model.audit import Audit, AuditedPost
from pbp.model.board import Ruling
from pbp.model.finding import Finding
from pbp.model.thread import Post
from pbp.replay.rulings.stored import line_at, written_lines


def with_own_words(audit: Audit) -> Audit:
    """A retyped line keeps what its player wrote, and a finding quotes that as theirs."""
    posts = tuple(map(_with_written, audit.posts, audit.thread.posts))
    return replace(audit, posts=posts, findings=tuple(_requoted(each, posts[each.post - 1]) for each in audit.findings))


def _with_written(audited: AuditedPost, post: Post) -> AuditedPost:
    if audited.post.text == post.text:
        return audited
    pairs = zip(audited.lines, written_lines(audited.post.text), written_lines(post.text), strict=False)
    return replace(
        audited, lines=tuple(line if read == own else replace(line, written=own) for line, read, own in pairs)
    )


def _requoted(finding: Finding, audited: AuditedPost) -> Finding:
    start = finding.span[0] if finding.span else -1
    line = next((line for line in audited.lines if line.written and line.start <= start <= line.end), None)
    if line is None or not finding.quote:
        return finding
    message = f'The Storyteller reads this as "{finding.quote}". {finding.message}'
    return replace(finding, quote=line.written or "", message=message)


def line_of(finding: Finding, audit: Audit) -> int | None:
    return line_at(audit.posts[finding.post - 1].post.text, finding.span[0]) if finding.span else None


def leaving_out(finding: Finding) -> str:
    """What tells a mistake from others on its line, as a "left-out" ruling's text."""
    return f"{finding.rule} {finding.stated}"


def with_left_out(audit: Audit, private: Sequence[tuple[int, Ruling]]) -> Audit:
    left = {(post, ruling.line, ruling.text) for post, ruling in private if ruling.kind == "left-out"}

    def marked(each: Finding) -> Finding:
        is_left_out = each.level == "mistake" and (each.post, line_of(each, audit), leaving_out(each)) in left
        return replace(each, left_out=True) if is_left_out else each

    return replace(audit, findings=tuple(map(marked, audit.findings))) if left else audit
