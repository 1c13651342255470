"""The count at the top of every report."""

from collections import Counter
from dataclasses import dataclass

from pbp.model.audit import Audit
from pbp.report.scope import Scope, all_mistakes
from pbp.report.wording import counted


@dataclass(frozen=True, slots=True)
class Summary:
    checked: int  # figures found right or wrong
    mistakes: int
    notices: int
    unchecked: int
    worked_out: int  # results that nobody posted
    actions: int
    left: int = 0  # points for the Storyteller to decide or look at
    untold: int = 0  # mistakes in these posts that were given before, or are left out
    taken_back: int = 0

    @property
    def all_clear(self) -> bool:
        return bool(self.checked or self.worked_out) and not (self.mistakes or self.unchecked or self.untold)

    def __str__(self) -> str:
        others = [counted(self.notices, "notice")] if self.notices else []
        if self.unchecked:
            others.append(f"{counted(self.unchecked, 'point')} not checked")
        if self.worked_out:
            others.append(f"{counted(self.worked_out, 'result')} worked out")
        mistakes = (
            counted(self.mistakes, "mistake") if self.mistakes else "nothing to add" if self.untold else "no mistakes"
        )
        if self.checked:
            return f"{counted(self.checked, 'figure')} checked: {', '.join([mistakes, *others])}"
        if self.mistakes or self.unchecked:
            # With nothing checked, "no mistakes" would read as a pass.
            return f"No figures checked: {', '.join([mistakes, *others] if self.mistakes else others)}"
        opening = (
            "No figures to check" if self.actions or self.worked_out else "No combat mechanics, so nothing to check"
        )
        return f"{opening}: {', '.join(others)}" if others else opening

    def for_players(self) -> str:
        """With one count for all that the short reply leaves out."""
        said = [f"{counted(self.mistakes, 'mistake')} to correct."] if self.mistakes else []
        if self.checked:
            clean = "" if self.mistakes or self.untold else ", no mistakes found"
            said.append(f"{counted(self.checked, 'figure')} checked{clean}.")
        if self.taken_back:
            said.append(f"{counted(self.taken_back, 'correction')} taken back.")
        if self.left:
            said.append(f"{counted(self.left, 'point')} left to the Storyteller.")
        return " ".join(said) or ("No figures to check." if self.actions or self.worked_out else "Nothing to check.")


def summary_of(audit: Audit, public: Audit | None = None, scope: Scope | None = None) -> Summary:
    """Given the audit as it is told in `public`, findings and results are counted as that has them."""
    scope = scope or Scope.of(audit)
    posts = [post for post in audit.posts if post.post.number in scope.posts and not post.voided]
    findings = scope.findings(public or audit)
    levels = Counter(finding.level for finding in findings)
    return Summary(
        checked=sum(mark.verdict != "unchecked" for post in posts for mark in post.marks),
        mistakes=levels["mistake"],
        notices=levels["notice"],
        unchecked=levels["unchecked"],
        worked_out=sum(
            any(step.worked_out for step in exchange.steps)
            for exchange in (public or audit).exchanges
            if scope.has(exchange)
        ),
        actions=sum(len(post.actions) for post in posts),
        # A ruling is the Storyteller's own word already.
        left=sum(f.level != "mistake" and (f.rule != "ruling" or f.question is not None) for f in findings),
        untold=sum(slip.post in scope.posts for slip in all_mistakes(audit)) - levels["mistake"],
        taken_back=scope.taken_back,
    )
