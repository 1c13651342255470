"""Names in `hidden` that hid nobody. The warning names secret characters, so it is for the moderator alone."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches

from pbp.model.audit import Audit
from pbp.report.escapes import plain


def hidden_warnings(audits: Iterable[Audit], hidden: Sequence[str]) -> list[str]:
    """One for each name that is nobody's in any of `audits`."""
    unknown = [name for name in dict.fromkeys(hidden) if name != "*"]
    shown: dict[str, str] = {}  # a name, a word of it or a nickname, and whose it is
    for audit in audits if unknown else ():
        unknown = [name for name in unknown if not audit.called(name)]
        if not unknown:
            break
        for name in {standing.name for standing in audit.standings} - set(audit.hidden):
            nicknames = [nickname for nickname, whose in audit.nicknames if whose == name]
            shown |= {each.casefold(): name for each in (name, *name.split(), *nicknames)}
    return [_warning(name, shown) for name in unknown]


def _warning(name: str, shown: dict[str, str]) -> str:
    close = get_close_matches(name.casefold(), shown, n=1)
    advice = f'Did you mean "{shown[close[0]]}"?' if close else "Check its spelling before you post or share this."
    return plain(f'"{name}" is set as hidden, but no character here has that name, so it hides nothing. {advice}')
