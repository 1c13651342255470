"""Tying each number to its label, whichever side it is on: "Dex 4", "4 (Dex)", "2 for claws", "a Brawl of 3"."""

from parsers.reading.numbers.grammar import AFTER_LABEL, TERMS, TRAITS, UNNUMBERED
from parsers.reading.numbers.links import Link, best_links
from parsers.reading.numbers.notation import collapse_brackets, read_notation
from parsers.reading.numbers.roles import settle_roles
from parsers.reading.numbers.signs import give_signs, read_and_as_plus, sign_before, tell_dashes
from parsers.reading.tokens import OPERATORS, Token, at, kinds, kinds_in

# These still have something to say when they stand between a label and its figure: "3 soak dice".
_KEPT_IN_A_LINK = kinds("silver name open soak defense attack")
_JOINING = kinds("plus minus slash and")


def tie_figures(tokens: list[Token], in_damage: bool) -> list[Token]:
    """`in_damage` says that a damage pool is being added up, where a weapon is a term and not an attack."""
    tokens = read_notation(tokens)
    settle_roles(tokens, in_damage)
    found = kinds_in(tokens)
    if "open" in found and "minus" in found:
        tokens = collapse_brackets(tokens)
    if not found.isdisjoint(TRAITS):
        tokens = _pair_in_parallel(tokens)
    links = best_links(tokens) if "number" in found else []
    absorbed = _tie_all(tokens, links)
    if "and" in found and read_and_as_plus(tokens, links):
        found.add("plus")
    if not found.isdisjoint(OPERATORS):
        give_signs(tokens, absorbed)
    tokens = [token for index, token in enumerate(tokens) if index not in absorbed]
    if "minus" in found:
        tell_dashes(tokens)
    return tokens


def _tie_all(tokens: list[Token], links: list[Link]) -> set[int]:
    """Give each label its figure. Returns the places of the tokens that the labels have absorbed."""
    absorbed = set()
    for number, label in links:
        _tie(tokens, number, label)
        absorbed.add(number)
        for place in range(number + 1, label) or range(label + 1, number):
            token = tokens[place]
            if token.kind not in _KEPT_IN_A_LINK and (token.kind != "damage" or token.figure):
                absorbed.add(place)
    return absorbed


def _tie(tokens: list[Token], number: int, label: int) -> None:
    token, figure = tokens[label], tokens[number]
    token.figure, token.out_of, token.spelt_figure = figure.figure, figure.out_of, figure.spelt
    token.figure_first = number < label
    first, last = (number, label) if token.figure_first else (label, number)
    if last - first > 1:
        token.between = frozenset(word for each in tokens[first + 1 : last] for word in each.text.split())
    signed_figure = not token.figure_first and tokens[number - 1].kind in OPERATORS  # "wounds -2"
    token.sign = sign_before(tokens, number if signed_figure else first)
    token.start, token.end = tokens[first].start, tokens[last].end


def _pair_in_parallel(tokens: list[Token]) -> list[Token]:
    """Traits added by name alone take no single number; "(Dex+Brawl) is (4+3)" pairs them in order."""
    taken: set[int] = set()
    resume = 0
    for index, token in enumerate(tokens):
        if token.kind in TRAITS and index >= resume:
            names = _joined(tokens, index, TERMS)
            resume = names[-1] + 1
            if len(names) > 1 and at(tokens, index - 1).kind != "number":
                taken.update(_pair(tokens, names))
    return [token for place, token in enumerate(tokens) if place not in taken] if taken else tokens


def _pair(tokens: list[Token], names: list[int]) -> range:
    """Give a row of names the row of numbers after it, if there is one. Returns the places that this uses up."""
    after = names[-1] + 1
    first = next((place for place in range(after, after + 5) if at(tokens, place).kind not in AFTER_LABEL), 0)
    numbers = _joined(tokens, first, kinds("number"))
    if len(numbers) >= len(names):
        for name, number in zip(names, numbers, strict=False):
            tokens[name].figure = tokens[number].figure
            tokens[name].sign = -1 if at(tokens, number - 1).kind == "minus" else 0
        return range(after, numbers[len(names) - 1] + 1)
    if tokens[names[-1]].kind in TRAITS or first != after:
        for name in names:
            tokens[name].text = UNNUMBERED
    return range(0)


def _joined(tokens: list[Token], index: int, wanted: frozenset[str]) -> list[int]:
    """The places of a row such as "Dex + Brawl" or "4 + 3"."""
    places = []
    while at(tokens, index).kind in wanted:
        places.append(index)
        if at(tokens, index + 1).kind not in _JOINING:
            break
        index += 2
    return places
