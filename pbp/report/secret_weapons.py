"""A hidden character's weapon comes from their sheet, so it is named in public only if a post has named it."""

from dataclasses import replace

from pbp.model.audit import Audit


def unnamed_weapons(audit: Audit) -> set[str]:
    wielded = {blow.weapon for blow in audit.exchanges if blow.weapon and blow.attacker in audit.hidden}
    said = " ".join(post.text for post in audit.thread.posts).casefold() if wielded else ""
    return {weapon for weapon in wielded if weapon.strip('"').casefold() not in said}


def without_weapons(audit: Audit, unnamed: set[str]) -> Audit:
    return replace(
        audit,
        exchanges=tuple(
            replace(blow, weapon=None) if blow.weapon in unnamed and blow.attacker in audit.hidden else blow
            for blow in audit.exchanges
        ),
        waiting=tuple(
            replace(each, weapon=None)
            if each.weapon in unnamed and (each.character if each.for_ == "damage" else each.other) in audit.hidden
            else each
            for each in audit.waiting
        ),
    )
