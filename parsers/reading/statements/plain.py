"""Sentences in game terms that hold no roll: rounds, forms, splits, frenzy, and not defending."""

from collections.abc import Iterator

from parsers.reading.mood import is_denied, is_hedged, is_supposed
from parsers.reading.tokens import BRACKETS, FILLER, Token, at, beside, kinds, reaching
from pbp.model.action import Action, Figure, Note
from pbp.model.game import FORMS, Form, Frenzy

Said = Iterator[tuple[Action, Token]]

_BEFORE_FORM = kinds("equals everyone everyday comma open has colon minus he")
_NAME_LIST = kinds("name object and comma the")
_COMBAT = kinds("attack weapon defense")
_FRENZIES: dict[str, Frenzy] = {"berserk": "berserk", "fox": "fox", "thrall": "thrall"}
_CHANGING = {"warform", "fours", "transformation", "transforming", "change", "changes", "changed", "changing", "shape", "form",
             "sprouts", "lengthen", "lengthens", "shrinks", "reshape", "reshapes", "reknit"}  # fmt: skip
_BESTIAL = {"fur", "muzzle", "snout", "pelt", "wolf", "paws", "swells", "grows", "tail", "hackles"}
HINTS = frozenset(_CHANGING | _BESTIAL)


def form_named(token: Token) -> Form | None:
    return next((form for form in FORMS if form == token.meaning), None)


def read_rounds(tokens: list[Token]) -> Said:
    for index, token in enumerate(tokens):
        if token.kind != "round" or not (token.figure or token.meaning == "new"):
            continue
        earlier = tokens[max(0, index - 6) : index]
        opens = all(
            t.kind in BRACKETS | kinds("minus equals comma colon hash everyday of the and bar")
            or t.text in ("beginning", "on", "to")
            for t in earlier
        )
        ended = any(t.text in ("end", "last", "until") for t in earlier) or at(tokens, index + 1).text in (
            "ends",
            "over",
            "was",
        )
        after = at(tokens, index + 1)
        stands_alone = (
            after.kind in BRACKETS | kinds("comma colon semicolon minus bar")
            or after.text == "="
            or not after.kind
            or after.text in ("begins", "starts")
        )
        headed = (
            token.figure
            and (index == 0 or tokens[index - 1].kind == "open")
            and after.kind in kinds("name initiative actions everyday")
        )
        if (
            opens
            and not ended
            and (stands_alone or headed)
            and not (
                token.meaning == "new"
                and token.text.startswith("next")
                and after.kind in ("comma", "colon", "minus")
                and not any(t.kind in ("successes", "half", "faces") for t in tokens)
            )
        ):
            token.used = True
            yield Action("round", token.start, token.end, amount=token.figure), token


def read_forms(tokens: list[Token], mechanics: bool) -> Said:
    """ "Ana and Bo are in Crinos, and so is Cy"; "shifts to Lupus" is a roll's business."""
    stated = None
    for index, token in enumerate(tokens):
        if (
            token.kind == "name"
            and stated
            and [t.text for t in tokens[index - 2 : index]] in (["so", "is"], ["so", "are"], ["as", "is"])
        ):
            yield Action("form", token.start, token.end, actor=token.meaning, form=stated), token
        if token.kind != "form" or token.figure or token.used or not (form := form_named(token)):
            continue
        if any(t.kind == "shift" for t in reaching(tokens, index, -1, kinds("semicolon bar attribute"), 12)):
            continue
        owners = _owners(tokens, index, mechanics)
        if owners is None:
            yield Action("form-hint", token.start, token.end, form=form), token
            continue
        stated = form
        for owner in owners or [None]:
            actor = owner.meaning if owner and owner.kind != "everyone" else None
            yield (
                Action(
                    "form", token.start, token.end, actor=actor, form=form, what="all" if owner and not actor else ""
                ),
                token,
            )


def _owners(tokens: list[Token], index: int, mechanics: bool) -> list[Token] | None:
    """The names said to be in this form: none for the sentence's subject, and None if it is no plain statement."""
    before = at(tokens, index - 1)
    labelled = (
        before.kind in ("colon", "bar", "comma", "open", "")
        and mechanics
        and at(tokens, index + 1).kind not in ("attribute", "weapon", "word")
    )
    bracketed = (
        before.kind in ("open", "colon", "equals")
        and at(tokens, index - 2).kind in ("name", "object")
        and at(tokens, index + 1).kind != "word"
    )
    if not (before.kind == "in" or labelled or bracketed or (before.text == "form" and mechanics)):
        return None
    if is_denied(tokens, index - 1) or is_supposed(tokens, index):
        return None
    place, verbs = index - (2 if before.kind == "in" else 1), 0
    everyone = None
    while at(tokens, place).kind in _BEFORE_FORM or (
        at(tokens, place).kind == "word" and verbs < 1 and tokens[place].text.endswith("s")
    ):
        verbs += tokens[place].kind == "word"
        everyone = tokens[place] if tokens[place].kind == "everyone" else everyone
        place -= 1
    names = []
    while at(tokens, place).kind in _NAME_LIST:
        if tokens[place].kind in ("name", "object") and "\n" not in tokens[place].meaning:
            names.append(tokens[place])
            if at(tokens, place - 1).kind == "comma" and len(names) == 1 and not everyone:
                break
        place -= 1
    if names:
        return names[::-1]
    if everyone:
        return [everyone]
    return [] if mechanics or at(tokens, place).kind in ("", "i") else None


def read_change_hints(tokens: list[Token]) -> Said:
    """Story that may be a change of form leaves the form unsure."""
    changing = next((token for token in tokens if token.kind == "shift" or token.text in _CHANGING), None)
    if token := changing or next((token for token in tokens if token.text in _BESTIAL), None):
        yield Action("form-hint", token.start, token.end, what="" if changing else "beast"), token


def read_refusals(tokens: list[Token], mechanics: bool) -> Said:
    for index, token in enumerate(tokens):
        if token.kind == "defense":
            none = (
                beside(tokens, index, 1, kinds("colon equals minus")).kind in ("nothing", "not")
                and at(tokens, index + 1).kind == "colon"
            )
            figurative = not mechanics and (
                at(tokens, index + 1).kind == "word"
                or any(t.text == "never" for t in tokens[max(0, index - 6) : index])
            )
            if (
                not (none or is_denied(tokens, index, kinds("word defense roll must")))
                or is_supposed(tokens, index)
                or figurative
            ):
                continue
            token.used = True
            named = beside(tokens, index, 1, kinds("from for the"))
            by = named.meaning if at(tokens, index + 1).kind in ("from", "for") and named.kind == "object" else None
            if token.text not in ("dodged", "blocked", "parried"):
                yield Action("no-defense", token.start, token.end, actor=by), token
        elif token.kind == "raging-up" and is_denied(tokens, index, kinds("word")):
            token.used = True
            if not is_supposed(tokens, index):
                yield Action("no-raging-up", token.start, token.end), token
        elif (
            token.kind
            in ("soak", "gift", "attribute", "ability", "armor", "wounds", "split", "specialty", "head", "silver")
            and not token.figure
            and is_denied(tokens, index)
        ):
            token.used = True
            if token.kind == "soak" and mechanics:
                yield Action("no-defense", token.start, token.end), token
        elif token.kind == "delay" and mechanics:
            yield Action("delay", token.start, token.end), token


def read_frenzy(tokens: list[Token], mechanics: bool) -> Said:
    in_question = any(token.kind in ("frenzy", "point", "willpower") for token in tokens)
    for index, token in enumerate(tokens):
        if (
            token.kind == "choke"
            and (in_question or (mechanics and at(tokens, index + 1).text == "it"))
            and not is_hedged(tokens, index)
        ):
            yield Action("choke", token.start, token.end), token
        elif token.kind == "frenzy" and not is_supposed(tokens, index):
            short = at(tokens, index - 2).text in ("short", "avoids") or at(tokens, index - 1).text in (
                "avoids",
                "avoid",
            )
            over = any(
                t.text in ("over", "ends", "ended", "passes", "fades", "lifts") for t in tokens[index + 1 : index + 4]
            )
            denied = short or over or is_denied(tokens, index, kinds("for"))
            if not (denied and token.meaning in ("thrall", "fox")):
                yield (
                    Action(
                        "no-frenzy" if denied else "frenzy", token.start, token.end, frenzy=_FRENZIES.get(token.meaning)
                    ),
                    token,
                )


def read_splits(tokens: list[Token], mechanics: bool) -> Said:
    for index, token in enumerate(tokens):
        if token.kind != "split" or token.used or token.sign or token.text == "multi" or is_hedged(tokens, index):
            continue
        before = beside(tokens, index, -1, kinds("of the from for i he"))
        if before.kind in ("ordinal", "minus", "number") or (
            at(tokens, index + 1).kind in ("ordinal", "weapon", "attack") and not token.figure and token.text == "split"
        ):
            continue
        clause = reaching(tokens, index, 1, kinds("attribute half faces d10 dice minus"), 30)
        itemised = (
            sum(t.kind == "number" and at(clause, p + 1).kind in _COMBAT and t.value < 6 for p, t in enumerate(clause))
            > 1
        )
        counter = next(
            (t for t in [token, *tokens[max(0, index - 3) : index], *clause] if _counts_actions(t, token)), None
        )
        counter = None if itemised and counter and at(tokens, tokens.index(counter) + 1).kind in _COMBAT else counter
        about_actions = any(t.kind in _COMBAT | {"actions", "rage-action", "pool"} for t in tokens)
        listed = sum(t.kind in _COMBAT for t in clause) > 1 and not any(t.kind == "word" for t in tokens[: index + 2])
        if not (mechanics or listed or (about_actions and (counter or any(t.kind == "actions" for t in tokens)))):
            continue
        plan = _plan(clause, ends_sentence=bool(clause) and clause[-1] is tokens[-1])
        bought = any(
            t.kind == "rage-action" or t.kind == "extra"
            for t in [*clause[:3], *reaching(tokens, index, -1, kinds("point semicolon attack weapon defense"), 7)]
            if not t.used
        )
        bought = bought and not any(t.text in ("normal", "standard", "main", "own", "regular") for t in clause[:3])
        notes: frozenset[Note] = frozenset({"rage-action"} if bought else ())
        amount = None
        if counter:
            counter.used = True
            amount = counter.figure or Figure(2, counter.start, counter.end)
        token.figure = None
        yield Action("split", token.start, (counter or token).end, amount=amount, plan=plan, notes=notes), token
        return


def _plan(clause: list[Token], ends_sentence: bool) -> tuple[str, ...]:
    """The kinds of action that a split lists. Unless a sum follows, they are not being rolled here."""
    plan: list[str] = []
    for place, token in enumerate(clause):
        before = at(clause, place - 1)
        if token.kind in _COMBAT and before.kind not in _COMBAT:
            plan += ["defense" if token.kind == "defense" else "attack"] * (
                before.value if before.kind == "number" and before.value < 6 else 1
            )
        if ends_sentence and not any(t.kind == "successes" for t in clause):
            token.used = (
                token.used
                or token.kind == "defense"
                or (token.kind == "number" and at(clause, place + 1).kind in _COMBAT)
            )
    return tuple(plan)


def _counts_actions(token: Token, split: Token) -> bool:
    if token.kind == "twice":
        return True
    counted = (
        token is split
        or token.kind == "actions"
        or (token.kind == "number" and token.start > split.start and token.sign >= 0)
    )
    return counted and not token.used and 2 <= token.value <= 9


def read_order(tokens: list[Token]) -> Said:
    """ "14 - Ana", "Ana: 14", or "The order is Ana, Bo, Cy"."""
    words = [
        token
        for token in tokens
        if token.kind not in FILLER | BRACKETS | kinds("minus colon comma equals and bar initiative order at with")
    ]
    names = [token for token in words if token.kind in ("name", "object") and "\n" not in token.meaning]
    numbers = [token for token in words if token.kind == "number"]
    if not names or len(names) + len(numbers) < len(words):
        return
    titled = any(token.kind in ("order", "initiative") for token in tokens)
    if len(numbers) == len(names) and (len(names) > 1 or not titled):
        for name, number in zip(names, numbers, strict=True):
            number.used = True
            yield Action("order", name.start, name.end, actor=name.meaning, amount=number.figure), name
    elif not numbers and len(names) > 1 and titled:
        yield Action("order", tokens[0].start, tokens[-1].end, plan=tuple(name.meaning for name in names)), names[0]
