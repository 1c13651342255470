"""The rules that one fight was ruled under, in words."""

from parsers.reading.text.lexicon import Lexicon
from pbp.archive.record import StoredFight
from pbp.model.errors import PbpError
from pbp.rules.catalogue import explain_rule
from pbp.rules.loading import load_rule_set, stored_rule_set


class RuleBook:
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
