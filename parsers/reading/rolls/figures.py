"""Feeding a sentence's figures to the working of a roll."""

from parsers.reading.tokens import BRACKETS, FILLER, OPERATORS, Token, at, beside, kinds, reaching
from parsers.reading.rolls.working import Working
from pbp.model.action import Figure, Role, Term

ROLES: dict[str, Role] = {
    "attribute": "trait", "ability": "trait", "form": "form", "arms": "weapon", "carry": "carry", "armor": "armor",
    "gift": "gift", "wounds": "wounds", "split": "split", "point": "point", "bonus": "other",
}  # fmt: skip
_ENDS_A_STEP = kinds(
    "equals total half rounded colon comma for bar open close faces minus has difficulty roll damage soak"
)
_SOFT = FILLER | kinds("of at")
_OTHERS_FIGURE = kinds("defense soak net object you")


def take_figure(working: Working, tokens: list[Token], index: int) -> None:
    token = tokens[index]
    if token.kind in ROLES:
        _take_term(working, tokens, index)
    elif token.kind == "number" or (token.kind in ("type", "damage", "levels", "rating") and token.figure):
        _take_number(working, tokens, index)
    elif token.kind == "half":
        working.halve()
    elif token.kind == "rounded":
        working.revising = working.halved and bool(working.results) and token.text != "ru"
    elif token.kind == "faces":
        working.add_faces(token.faces)
    elif token.kind == "willpower":
        _take_willpower(working, tokens, index)
    elif token.kind == "failures":
        working.revising = bool(working.results and working.faces)
    elif token.figure:
        _take_unit(working, tokens, index, token.figure)
    elif token.kind in _OTHERS_FIGURE:
        working.revising = False
    elif (
        working.results
        and any(face.value == 1 for face in working.faces)
        and (token.kind == "minus" or token.text.startswith("cancel"))
    ):
        working.revising = True


def _signed(token: Token) -> Figure | None:
    if token.figure and (token.sign < 0 or token.kind in ("wounds", "split")):
        return Figure(-token.value, token.figure.start, token.figure.end)
    return token.figure


def _take_term(working: Working, tokens: list[Token], index: int) -> None:
    token = tokens[index]
    if token.figure is None and not (token.kind == "attribute" or token.text == "unnumbered" or token.sign > 0):
        return
    if token.kind == "wounds" and token.sign >= 0 and token.meaning != "penalty":
        return  # "2 wounds" counts levels, not dice
    if token.kind == "form" and not token.sign and working.terms and working.terms[-1].role == "trait" and token.figure:
        working.terms[-1] = Term("trait", working.terms[-1].name, token.figure)  # "Str 3 (7 in Crinos)"
        return
    if token.kind == "carry" and not working.terms:
        working.forget_result()
    working.add_term(
        Term(ROLES[token.kind], token.meaning, _signed(token)), bool(token.sign), _is_inside(tokens, index)
    )


def _is_inside(tokens: list[Token], index: int) -> bool:
    return beside(tokens, index, -1, FILLER).kind in ("open", "colon")


def _take_number(working: Working, tokens: list[Token], index: int) -> None:
    token = tokens[index]
    assert token.figure
    before, after = beside(tokens, index, -1, _SOFT), beside(tokens, index, 1, kinds("close"))
    if at(tokens, index - 1).text in ("those", "these") and any(
        t.figure and t.figure.value == token.value for t in working.terms
    ):
        return
    goes_on = after.kind in OPERATORS or (
        after.kind == "and" and at(tokens, index + 2).kind == "number" and not working.total
    )
    goes_on = goes_on and at(tokens, index + 2).kind != "willpower"
    listed = before.kind == "and" and at(tokens, index - 2).kind == "number" and after.kind == "equals"
    dash = token.sign < 0 and working.faces and (not working.results or at(tokens, index - 2).kind == "equals")
    if (
        token.kind == "number"
        and not token.sign
        and at(tokens, index + 1).kind in ("attack", "weapon", "defense")
        and not working.counted
        and token.value < 5
    ):
        return  # "one claw at Ana"
    trait = beside(tokens, index, -1, kinds("plus open"))
    if token.sign > 0 and trait.kind == "attribute" and "(" in trait.between and at(tokens, index + 1).kind == "close":
        working.add_term(Term("form", "", token.figure), True)  # "Str (3+4)"
    elif token.kind == "type" and not working.has_figures and after.kind not in OPERATORS | {"half"}:
        working.add_levels(token.figure)
    elif working.counted and not (
        working.halved
        and not working.results
        and before.kind in ("open", "half")
        and _restates_pool(working, tokens, index)
    ):
        _take_after_count(working, tokens, index, bool(dash))
    elif working.counted:
        working.add_total(token.figure, True)
    elif before.kind == "soak" and working.terms and after.kind != "half":
        working.add_result(token.figure)  # "Sta 6 soaks 3"
    elif 1 < working.rolled < token.value and not token.sign:
        working.notes.add("no-dice-shown")  # only the sum of the faces
    elif (
        working.terms
        and before.kind in ("damage", "soak", "roll")
        and after.kind == "colon"
        and len(at(tokens, index + 2).faces) not in (0, token.value)
    ):
        working.difficulty = token.figure
        working.notes.add("difficulty-or-pool")
    elif token.sign or listed:
        working.add_bare(_signed(token) or token.figure)
    elif after.kind == "half":
        working.add_total(token.figure, True)
    elif goes_on and token.kind != "type" and not (before.kind in ("equals", "total") and working.terms):
        working.start_sum(token.figure, _is_inside(tokens, index))
    elif (at(tokens, index + 1).kind == "word" and before.kind != "equals") or _is_idle_word(tokens, index):
        return
    elif (
        before.kind in _ENDS_A_STEP
        or not before.kind
        or before.figure
        or not working.has_figures
        or token.kind != "number"
    ):
        working.add_number(token.figure, guessed=token.kind == "number")
    elif before.kind not in ("from", "you", "object"):
        working.notes.add("stray-figure")


def _is_idle_word(tokens: list[Token], index: int) -> bool:
    """A number in words is part of the sum only where it ends a step, and "one" seldom is."""
    token, before, after = tokens[index], beside(tokens, index, -1, _SOFT), at(tokens, index + 1)
    if not token.spelt or before.kind in ("equals", "total", "colon") or after.kind == "total":
        return False
    return token.value == 1 or after.kind not in ("comma", "equals", "for", "half", "close", "")


def _restates_pool(working: Working, tokens: list[Token], index: int) -> bool:
    """ "half of 8 is 4" names the pool after the halving."""
    return any(token.kind == "of" for token in tokens[max(0, index - 2) : index])


def _take_after_count(working: Working, tokens: list[Token], index: int, dash: bool) -> None:
    token = tokens[index]
    assert token.figure
    before, after = beside(tokens, index, -1, _SOFT), at(tokens, index + 1)
    if (
        not working.terms
        and not working.total
        and not working.halved
        and (after.kind == "half" or after.kind in OPERATORS and not working.faces)
    ):
        working.add_total(token.figure, True) if after.kind == "half" else working.start_sum(token.figure, True)
    elif token.sign > 0 and token.value == 1 and working.results:
        working.notes.add("plus-one")
        working.adding = True
    elif dash and at(tokens, index - 1).end == token.start:
        working.add_result(Figure(0, token.figure.start, token.figure.end))  # a roller's negative total
    elif (
        (not token.sign or dash)
        and after.kind != "half"
        and (before.kind in _ENDS_A_STEP or token.kind != "number" or not before.kind)
    ):
        restated = after.kind in OPERATORS and bool(working.results)
        if (
            not restated
            and not (before.kind not in ("rounded", "half") and _is_idle_word(tokens, index))
            and after.kind != "word"
            or before.kind in ("equals", "rounded")
            and not restated
        ):
            working.add_result(token.figure, guessed=token.kind == "number")


def _take_unit(working: Working, tokens: list[Token], index: int, figure: Figure) -> None:
    token = tokens[index]
    if token.kind == "difficulty":
        _take_difficulty(working, tokens, index, figure)
    elif token.kind == "d10":
        working.add_dice(figure)
    elif token.kind in ("dice", "pool"):
        if (
            token.sign
            and working.has_pool
            and not (token.sign < 0 and at(tokens, index - 1).end < token.start and _is_whole(working, token))
        ):
            working.add_bare(_signed(token) or figure)
        elif not token.between & {"extra", "additional", "bonus", "more"}:
            working.add_total(figure, True)
    elif token.kind == "net" and working.revising:
        working.add_result(figure)
    elif token.kind == "successes":
        if token.sign > 0 and working.results and figure.value == 1:
            working.notes.add("plus-one")
            working.adding = True
        elif token.sign < 0 and working.results:
            return
        else:
            working.add_result(
                Figure(0, figure.start, figure.end)
                if token.sign < 0 and at(tokens, index - 1).end == token.start
                else figure
            )


def _is_whole(working: Working, token: Token) -> bool:
    """In "Dex 4 + Brawl 3 - 7 dice" the dash is punctuation."""
    return token.value >= sum(term.figure.value for term in working.terms if term.figure) > 0 and working.total is None


def _take_difficulty(working: Working, tokens: list[Token], index: int, figure: Figure) -> None:
    if working.difficulty and working.finished:
        return
    last = index
    while (
        at(tokens, last + 1).kind in OPERATORS
        and at(tokens, last + 2).figure
        and tokens[last + 2].kind in ("number", "bonus")
        and tokens[last + 2].value <= 3
    ):
        last += 2
    if last > index:  # "diff 6 + 2 for the head = 8"
        steps = tokens[index + 2 : last + 1 : 2]
        result = next(
            (t for t in reaching(tokens, last, 1, kinds("colon comma faces dice"), 8) if t.kind == "number"), None
        )
        for token in (*steps, result) if result else steps:
            token.used = True
        figure = (
            result.figure
            if result and result.figure
            else Figure(figure.value + sum(t.sign * t.value for t in steps), figure.start, steps[-1].end)
        )
    working.difficulty = figure
    aside = reaching(tokens, index + 1, 1, kinds("close"), 10) if at(tokens, index + 1).kind == "open" else []
    if any(token.sign for token in aside) and not any(
        token.faces or token.kind in ("attribute", "dice") for token in aside
    ):
        for token in aside:  # "diff 8 (+2 for the head)"
            token.used = token.figure is not None
        working.notes.add("head" if any("head" in token.meaning + token.text for token in aside) else "excuse")
    if tokens[index].meaning == "loose":
        working.notes.add("difficulty-or-pool")
    following = [
        t
        for t in reaching(tokens, last, 1, kinds("colon faces dice d10 equals attribute"), 4)
        if t.kind not in BRACKETS | {"comma"}
    ]
    reason = (
        following
        and following[0].kind in ("for", "because", "from", "with", "word", "gift")
        and not any(t.figure for t in following[:2])
    )
    if last > index or reason:
        working.notes.add("excuse")


def _take_willpower(working: Working, tokens: list[Token], index: int) -> None:
    token = tokens[index]
    result_follows = any(
        t.figure and t.kind in ("number", "successes", "type") and not t.used
        for t in reaching(tokens, index, 1, kinds("attribute attack weapon defense"), 10)
    )
    said_of_it = (
        token.sign > 0
        or (at(tokens, index + 1).kind == "for" and any(t.kind == "successes" and t.figure for t in tokens[:index]))
        or "plus-one" in working.notes
        or beside(tokens, index, -1, FILLER).kind in ("with", "open", "hash")
    )
    if working.finished and not result_follows and not said_of_it:
        return
    if working.finished and "willpower" not in working.notes:
        working.notes.add("willpower-late")
    working.notes.add("willpower")
    if len(working.results) == 1 and (result_follows or (token.sign > 0 and bool(token.figure))):
        working.adding = True
