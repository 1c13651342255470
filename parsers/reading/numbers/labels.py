"""Tying each number to its label, whichever side it is on: "Dex 4", "4 (Dex)", "2 for claws", "a Brawl of 3"."""

from itertools import pairwise

from parsers.reading.tokens import BRACKETS, FILLER, OPERATORS, Token, at, beside, kinds, reaching
from pbp.model.action import Figure

# How strongly a label takes the number that follows it, and the one before it.
_PULL = {
    "attribute": (10, 8), "ability": (10, 8), "armor": (9, 9), "gift": (8, 9), "arms": (9, 9), "form": (5, 9),
    "carry": (9, 10), "wounds": (7, 9), "split": (6, 9), "point": (9.2, 9), "rating": (5, 5), "net": (4, 11),
    "difficulty": (12, 3), "pool": (9, 5), "dice": (2, 12), "successes": (4, 12), "type": (3, 12), "levels": (2, 11),
    "damage": (0, 7), "actions": (3, 12), "failures": (3, 12), "round": (9, 0), "rage-action": (0, 11),
}  # fmt: skip
_TRAITS = kinds("attribute ability")
_TERMS = _TRAITS | kinds("armor gift arms form carry wounds split point")
_AFTER_LABEL = FILLER | BRACKETS | kinds("of colon equals has in rating at with total points")
_BEFORE_LABEL = FILLER | kinds("open of for from in extra points another rating with use automatic silver ordinal name")
_SKIP_TO_SIGN = FILLER | kinds("open rating ordinal extra silver name for you")
_LONGEST_LINK = 6


def tie_figures(tokens: list[Token], in_damage: bool) -> list[Token]:
    """`in_damage` says that a damage pool is being added up, where a weapon is a term and not an attack."""
    tokens = _halves_and_tallies(tokens)
    _settle_roles(tokens, in_damage)
    tokens = _collapse_brackets(tokens)
    tokens = _pair_in_parallel(tokens)
    links = _best_links(tokens)
    for number, label in links:
        _tie(tokens, number, label)
    _and_as_plus(tokens, links)
    tied = {place for link in links for place in range(min(link), max(link) + 1)} - {label for _, label in links}
    tied -= {
        index
        for index, token in enumerate(tokens)
        if token.kind in ("silver", "name", "open", "soak", "defense", "attack")
        or (token.kind == "damage" and not token.figure)
    }
    for index, token in enumerate(tokens):
        if index not in tied and not token.sign and (token.kind in _TERMS or token.kind == "number"):
            token.sign = _sign_before(tokens, index)
    _label_unknown_bonuses(tokens, tied)
    tokens = [token for index, token in enumerate(tokens) if index not in tied]
    _tell_dashes(tokens)
    return tokens


def _and_as_plus(tokens: list[Token], links: list[tuple[int, int]]) -> None:
    """ "8 and 1 for claws" is a sum, and "12 and 6 lethal" is not."""
    labels = dict(links)
    for index, token in enumerate(tokens):
        if (
            token.kind == "and"
            and token.text == "and"
            and at(tokens, index - 1).kind == "number"
            and index - 1 not in labels
        ):
            term = tokens[labels[index + 1]] if index + 1 in labels else None
            if term and term.kind in ("arms", "carry", "armor"):
                token.kind, term.sign = "plus", 1


def _tell_dashes(tokens: list[Token]) -> None:
    """A dash that only parts one figure from the next is no minus sign."""
    for token in tokens:
        named_first = token.kind == "point" and not token.figure_first and "-" not in token.between
        if token.sign < 0 and (named_first or token.kind in ("attribute", "ability", "arms", "carry", "difficulty")):
            token.sign = 0  # these are never taken away, so it was a dash
    for index, token in enumerate(tokens):
        if token.sign >= 0:
            continue
        dash = at(tokens, index - 1)
        goes_on = (
            beside(tokens, index, 1, kinds("close")).kind in OPERATORS | {"equals", "half"}
            and at(tokens, index + 1).text != "—"
        )
        counted = token.kind in ("type", "damage", "levels") or (
            token.kind == "number" and (dash.text == "—" or token.value > 5)
        )
        if counted and token.sign < 0 and dash.end < token.start and not goes_on:
            token.sign, dash.kind = 0, "comma"


def _halves_and_tallies(tokens: list[Token]) -> list[Token]:
    """7/2 is a halving, and Rage 1/2 is a tally."""
    kept: list[Token] = []
    index = 0
    while index < len(tokens):
        token = tokens[index]
        if token.kind not in ("slash", "colon", "number", "not", "a"):
            kept.append(token)
            index += 1
            continue
        below, above = at(tokens, index + 1), at(kept, len(kept) - 1)
        paired = (
            token.kind == "slash"
            and [t.kind in _TRAITS or t.kind == "defense" for t in kept[-5:]].count(True) > 1
            and any(t.kind == "slash" for t in kept[-5:])
        )
        if token.kind == "slash" and below.kind == "number" and above.kind == "number" and paired:
            token.kind = "plus"  # "Dex/Brawl 4/3"
        if (
            token.kind == "colon"
            and above.kind == "number"
            and below.text == "2"
            and at(tokens, index + 2).text == "="
            and at(tokens, index - 2).kind != "difficulty"
        ):
            token.kind = "slash"  # as much of Europe writes it
        if token.kind == "slash" and below.kind == "number":
            if above.kind == "number" and (below.value != 2 or _is_tally(tokens, index)):
                above.out_of = below.value
            else:
                kept.append(Token("half", "", token.start, below.end, "/", ooc=token.ooc, depth=token.depth))
            index += 2
        elif (
            at(kept, len(kept) - 2).kind == "half"
            and below.text == ","
            and at(tokens, index + 2).text == "5"
            and below.end == tokens[index + 2].start
        ):
            index += 3  # "2,5"
        elif below.kind == "and" and [t.kind for t in tokens[index : index + 4]] == ["number", "and", "a", "half"]:
            index += 4
        else:
            if token.kind == "not" and below.kind in ("successes", "carry") and token.text == "no":
                token.kind, token.figure = "number", Figure(0, token.start, token.end)
            elif token.text == "not" and below.text == "one":
                below.figure = Figure(0, token.start, below.end)
            elif token.kind == "a" and below.text == "die" and at(tokens, index + 2).kind in ("for", "from"):
                token.kind, token.figure = "number", Figure(1, token.start, token.end)
            elif token.kind == "a" and beside(tokens, index, 1, kinds("points of")).kind == "point":
                rated = beside(tokens, index, 1, kinds("point rating"), 3).kind in ("of", "roll", "number", "pool")
                if not rated or below.kind == "points":
                    token.kind, token.figure = "number", Figure(1, token.start, token.end)
            kept.append(token)
            index += 1
    return kept


def _is_tally(tokens: list[Token], slash: int) -> bool:
    named = "point" in (
        beside(tokens, slash - 1, -1, kinds("colon equals has open at")).kind,
        at(tokens, slash + 2).kind,
    )
    goes_on = at(tokens, slash + 2).kind in ("equals", "rounded") and at(tokens, slash + 4).kind != "slash"
    return named and not goes_on and at(tokens, slash - 1).value <= 2


def _settle_roles(tokens: list[Token], in_damage: bool) -> None:
    """Dodge is an Ability or a defence, and claws are a term or an attack, by the company they keep."""
    after_attribute = False
    for index, token in enumerate(tokens):
        if (
            token.kind in ("damage", "carry")
            or token.meaning == "strength"
            or (token.kind == "weapon" and _is_dice_for(tokens, index))
        ):
            in_damage = True
        elif token.kind in ("attack", "half", "faces", "soak") or token.meaning == "dexterity":
            in_damage = False
        if token.meaning == "dodge" and token.text == "dodge":
            listed = after_attribute and "number" in (
                beside(tokens, index, 1, _AFTER_LABEL).kind,
                beside(tokens, index, -1, kinds("of for from in")).kind,
            )
            if listed or _is_added(tokens, index) or at(tokens, index - 2).kind == "attribute":
                token.kind = "ability"
        elif token.kind == "defense" and in_damage and _is_added(tokens, index):
            token.kind, token.meaning = "carry", ""  # "+ 3 parry successes"
        elif token.kind == "successes" and at(tokens, index - 1).kind == "carry":
            token.kind = "everyday"
        elif token.kind == "weapon":
            aimed = beside(tokens, index, 1, kinds("at the")).kind == "name" or at(tokens, index + 1).kind == "damage"
            if not aimed and (in_damage or _is_added(tokens, index) or _leads_damage(tokens, index)):
                token.kind = "arms"
        elif token.kind == "at" and token.text in ("vs", "at", "@", "against", "v", "versus", "target"):
            number, unit = at(tokens, index + 1), at(tokens, index + 2)
            if (
                number.kind == "number"
                and 2 <= number.value <= 10
                and unit.kind not in _PULL
                and not _wants_figure(tokens, index - 1)
            ):
                token.kind, token.meaning = "difficulty", "loose" if token.text in ("at", "against") else ""
        if token.kind == "attribute":
            after_attribute = True
        elif token.kind in ("ability", "successes", "half", "faces"):
            after_attribute = False


def _wants_figure(tokens: list[Token], index: int) -> bool:
    """In "putting her successes at 6" the 6 is no difficulty."""
    return (
        at(tokens, index).text in ("still", "now", "stays", "remains", "is")
        or at(tokens, index).kind in ("successes", "pool", "total", "armor")
        and at(tokens, index - 1).kind != "number"
    )


def _is_added(tokens: list[Token], index: int) -> bool:
    return beside(tokens, index, -1, _BEFORE_LABEL | {"number", "dice"}, 5).kind == "plus"


def _is_dice_for(tokens: list[Token], index: int) -> bool:
    """ "8 for the shotgun" is a term, with or without a plus sign."""
    source = beside(tokens, index, -1, kinds("the he i"))
    return source.kind in ("for", "from") and any(token.kind == "carry" for token in tokens[index : index + 8])


def _leads_damage(tokens: list[Token], index: int) -> bool:
    """ "pistol 5 + 2 carry" is a damage pool with no heading."""
    following = [token.kind for token in tokens[index + 1 : index + 5]]
    return following[:2] == ["number", "plus"] and "carry" in following


def _collapse_brackets(tokens: list[Token]) -> list[Token]:
    """ "carry (4 - 1)" and "(4 - 1 = 3) carry" are a carry-over of 3."""
    dropped: set[int] = set()
    for index, token in enumerate(tokens):
        if token.kind != "open" or at(tokens, index + 2).kind != "minus":
            continue
        inside = reaching(tokens, index, 1, kinds("close"), 9)
        end = index + len(inside) + 1
        named_before = (
            at(tokens, index - 1).kind == "carry"
            and at(tokens, index - 2).kind != "number"
            and at(tokens, end + 1).kind != "number"
        )
        if (
            all(t.kind in ("number", "minus", "equals") for t in inside)
            and (named_before or at(tokens, end + 1).kind == "carry")
            and inside[0].figure
        ):
            stated = (
                inside[-1].value if inside[-2].kind == "equals" else inside[0].value - sum(t.value for t in inside[1:])
            )
            inside[0].figure = Figure(stated, inside[0].start, inside[-1].end)
            dropped.update([index, *range(index + 2, end + 1)])
    return [token for index, token in enumerate(tokens) if index not in dropped]


def _pair_in_parallel(tokens: list[Token]) -> list[Token]:
    """Traits added by name alone take no single number; "(Dex+Brawl) is (4+3)" pairs them in order."""
    taken: set[int] = set()
    index = 0
    while index < len(tokens):
        names = _joined(tokens, index, _TERMS) if tokens[index].kind in _TRAITS else []
        if len(names) > 1 and at(tokens, index - 1).kind != "number":
            first = next((p for p in range(names[-1] + 1, names[-1] + 6) if at(tokens, p).kind not in _AFTER_LABEL), 0)
            numbers = _joined(tokens, first, kinds("number"))
            if len(numbers) >= len(names):
                for name, number in zip(names, numbers, strict=False):
                    tokens[name].figure = tokens[number].figure
                    tokens[name].sign = -1 if at(tokens, number - 1).kind == "minus" else 0
                taken.update(range(names[-1] + 1, numbers[len(names) - 1] + 1))
            elif tokens[names[-1]].kind in _TRAITS or first != names[-1] + 1:
                for name in names:
                    tokens[name].text = "unnumbered"
        index = names[-1] + 1 if names else index + 1
    return [token for place, token in enumerate(tokens) if place not in taken]


def _joined(tokens: list[Token], index: int, wanted: frozenset[str]) -> list[int]:
    places = []
    while at(tokens, index).kind in wanted:
        places.append(index)
        if at(tokens, index + 1).kind not in ("plus", "minus", "slash", "and"):
            break
        index += 2
    return places


def _best_links(tokens: list[Token]) -> list[tuple[int, int]]:
    """Each number may go to the label on either side: take the pairing that pulls hardest overall."""
    ends = [
        index
        for index, token in enumerate(tokens)
        if token.kind == "number" or (token.kind in _PULL and _is_label(tokens, index))
    ]
    best: list[tuple[float, int]] = [(0.0, 0)] * 2  # the score so far, and whether the last two ends are tied
    for left, right in pairwise(ends):
        pull = _pull(tokens, left, right)
        tied = best[-2][0] + pull
        best.append((tied, 1) if pull > 0 and tied > best[-1][0] else (best[-1][0], 0))
    links, place = [], len(ends)
    while place > 1:
        if best[place][1]:
            left, right = ends[place - 2], ends[place - 1]
            links.append((left, right) if tokens[left].kind == "number" else (right, left))
        place -= 1 + best[place][1]
    return links


def _is_label(tokens: list[Token], index: int) -> bool:
    token, before, after = tokens[index], at(tokens, index - 1), at(tokens, index + 1)
    if token.kind not in _PULL or token.figure or token.text == "unnumbered":
        return False
    if token.kind == "form":  # in "Str in Crinos is 8" the form only qualifies the trait
        return (
            before.kind != "in"
            and after.kind not in _TRAITS
            and before.kind not in _TRAITS
            and not _qualifies(tokens, index)
        )
    if token.kind in ("dice", "successes"):  # "2 dice of armor" is armour
        named = beside(tokens, index, 1, FILLER | {"of", "from", "for"}, 3)
        return not (
            named.kind in _TERMS - {"point", "split"}
            and (after.kind in ("of", "from", "carry") or (after.kind == "for" and _is_added(tokens, index)))
        )
    if (
        token.meaning == "willpower"
        and beside(tokens, index, -1, FILLER).kind in ("with", "plus", "and")
        and after.kind not in ("number", "colon")
    ):
        return before.kind == "number"
    if token.kind == "damage" and after.kind == "dice":
        return False
    if token.kind == "rating":
        return before.kind not in _TERMS and after.kind not in _PULL
    return True


def _qualifies(tokens: list[Token], index: int) -> bool:
    return at(tokens, index - 2).kind in _TRAITS and at(tokens, index + 1).kind == "close"


def _pull(tokens: list[Token], left: int, right: int) -> float:
    first, second = tokens[left], tokens[right]
    between = tokens[left + 1 : right]
    if (first.kind == "number") == (second.kind == "number") or len(between) > _LONGEST_LINK:
        return 0
    if first.kind == "number":
        return _pull_back(second, first, between, at(tokens, left - 1))
    return _pull_on(first, between, at(tokens, left - 1), at(tokens, right + 1))


def _pull_back(label: Token, number: Token, between: list[Token], before: Token) -> float:
    if (number.out_of is not None and label.kind != "point") or label.meaning == "result":
        return 0
    if label.kind in _TERMS:
        allowed = (
            _BEFORE_LABEL | {"dice", "successes", "because", "has", "equals"}
            if before.kind in OPERATORS
            else _BEFORE_LABEL | {"dice", "successes"}
        )
        if (
            label.kind in ("wounds", "split", "form")
            and before.kind not in OPERATORS
            and before.kind != "open"
            and between
        ):
            return 0
    else:
        allowed = (
            kinds(
                "extra another automatic total points everyday open"
                + " at the from for" * (label.text == "die")
                + " soak defense attack damage" * (label.kind == "dice")
            )
            if label.kind != "damage"
            else kinds("points of")
        )
    strange = sum(token.kind not in allowed for token in between)
    loose = label.kind in ("armor", "arms") and all(token.kind in allowed or token.kind == "word" for token in between)
    if strange > (2 if loose else 0) or any(token.text in ("=", "so") for token in between):
        return 0
    if label.kind == "point" and (before.kind == "spend" or any(token.kind == "points" for token in between)):
        return 12
    closed = label.kind in _TERMS and any(token.kind == "open" for token in between)
    return (
        _PULL[label.kind][1]
        - 0.5 * len(between)
        + (0.6 if closed else 0)
        - (8 if not closed and any(t.kind == "open" for t in between) else 0)
    )


def _pull_on(label: Token, between: list[Token], before: Token, after: Token) -> float:
    if (
        not _PULL[label.kind][0]
        or (label.kind == "round" and between)
        or (label.kind in ("pool", "dice") and after.kind in OPERATORS)
    ):
        return 0
    signed = label.kind in ("arms", "carry", "wounds", "split", "armor", "gift", "form", "point")
    for index, token in enumerate(between):
        is_sign = signed and token.kind in OPERATORS and index == len(between) - 1
        changes = label.kind in ("armor", "point") and token.text in (
            "wears",
            "worn",
            "drops",
            "falls",
            "stays",
            "remains",
            "holds",
            "down",
            "goes",
            "from",
        )
        if (
            token.kind not in _AFTER_LABEL
            and not is_sign
            and not changes
            and token.kind != "form"
            and token.text != "x"
        ):
            return 0
        if (
            token.kind == "close"
            or (token.text == "=" and label.text == "die")
            or (token.text in ("=", "so") and before.kind == "plus")
        ):
            return 0
        if is_sign and (label.kind == "point" or before.kind == "plus") and token.text != "-" and after.kind in _TERMS:
            return 0
    if label.kind in ("dice", "successes", "type", "levels") and not between:
        return 0.1
    totals = any(
        token.text == "=" or (token.kind == "equals" and before.kind in ("number", "the")) for token in between
    )
    return max(_PULL[label.kind][0] - 0.5 * len(between) - 3 * totals, 0.1)


def _tie(tokens: list[Token], number: int, label: int) -> None:
    token, figure = tokens[label], tokens[number]
    token.figure, token.out_of, token.figure_first = figure.figure, figure.out_of, number < label
    token.spelt_figure = figure.spelt
    token.between = frozenset(
        word for each in tokens[min(number, label) + 1 : max(number, label)] for word in each.text.split()
    )
    token.sign = _sign_before(tokens, min(number, label))
    if number > label and tokens[number - 1].kind in OPERATORS:
        token.sign = _sign_before(tokens, number)
    token.start, token.end = min(token.start, figure.start), max(token.end, figure.end)


def _sign_before(tokens: list[Token], index: int) -> int:
    before = beside(tokens, index, -1, _SKIP_TO_SIGN, 4)
    if before.kind == "minus" and before.text in "-—" and before.end < tokens[index].start:
        earlier = tokens[max(0, index - 8) : index]
        if not any(token.figure or token.text == "unnumbered" for token in earlier):
            return 0  # a dash after a heading
    return {"plus": 1, "minus": -1}.get(before.kind, 0)


def _label_unknown_bonuses(tokens: list[Token], tied: set[int]) -> None:
    """ "+2 totem" and "+ totem 2" carry a label, though not one that pbp knows."""
    for index, token in enumerate(tokens):
        if token.kind != "number" or index in tied:
            continue
        after = beside(tokens, index, 1, _BEFORE_LABEL - {"extra"} | {"dice", "because", "close"}, 5)
        before = at(tokens, index - 1)
        if token.sign and after.kind in ("word", "extra", "fetish", "specialty", "burst", "head", "cause", "stun"):
            token.kind, token.meaning = "bonus", after.text
        elif before.kind in ("word", "extra", "fetish", "burst") and not token.spelt:
            sign = beside(tokens, index, -1, _SKIP_TO_SIGN | {"word", "fetish", "burst"}, 4)
            if sign.kind in OPERATORS:
                token.kind, token.meaning, token.sign = "bonus", before.text, 1 if sign.kind == "plus" else -1
        elif before.kind in OPERATORS and at(tokens, index - 2).kind == "word" and before.end == token.start:
            token.kind, token.meaning = "bonus", tokens[index - 2].text
