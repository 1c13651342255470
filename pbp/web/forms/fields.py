"""A form made from data. Only what was changed in it is saved, so a tab left open undoes nothing done since."""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from flask import request

from pbp.model.errors import PbpError
from pbp.rules.values import as_list

# "one" and "several" are of its choices. A "list" is typed with commas, and "pairs" as "Stamina 2, Wits 1".
FieldKind = Literal["text", "flag", "one", "several", "list", "lines", "pairs"]


class FieldError(PbpError):
    """A wrong value, which is shown beside the form's field of that name."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


@dataclass(frozen=True, slots=True)
class FormField:
    name: str
    label: str
    kind: FieldKind = "text"
    value: Any = None
    hint: str = ""
    choices: Mapping[Any, str] = field(default_factory=dict)  # each value, and its words
    figures: tuple[int, int] | bool = False  # whether it holds whole numbers, or the least and the most
    ranked: bool = False  # of several, it matters which is first
    usual: str | None = None  # what it would be, if the board has changed it

    @property
    def options(self) -> dict[str, str]:
        return {_spelt(value): words for value, words in self.choices.items()}

    @property
    def typed(self) -> list[str]:
        """The value as the browser would send it back."""
        items = [] if self.value is None or self.value == "" else as_list(self.value)
        match self.kind:
            case "flag":
                return ["yes"] if self.value else []
            case "one":
                return [_spelt(self.value)] if self.value in self.choices else []
            case "several":
                return [_spelt(item) for item in items]
            case "pairs":
                items = [f"{name.title()} {item}" for name, item in (self.value or {}).items()]
        return [("\n" if self.kind == "lines" else ", ").join(map(str, items))] if items else []

    def sent(self) -> list[str]:
        sent = [text.replace("\r\n", "\n").strip() for text in request.form.getlist(self.name) if text.strip()]
        first = request.form.get(f"{self.name}:first")
        return sorted(sent, key=lambda text: text != first)

    def read(self, sent: list[str]) -> Any:
        """None for a blank."""
        if self.kind == "flag" or not sent:
            return bool(sent) if self.kind == "flag" else None
        if self.kind in ("one", "several"):
            values = {_spelt(value): value for value in self.choices}
            if not set(sent) <= values.keys():
                raise FieldError(self.name, "Choose from those that are offered.")
            return values[sent[0]] if self.kind == "one" else [values[text] for text in sent]
        if self.kind == "text":
            return self._item(sent[0])
        pieces = sent[0].split("\n") if self.kind == "lines" else re.split(r"[,;\n]| or ", sent[0])
        pieces = [piece for piece in pieces if piece.strip()]
        return dict(map(self._pair, pieces)) if self.kind == "pairs" else list(map(self._item, pieces))

    def _pair(self, text: str) -> tuple[str, Any]:
        found = re.fullmatch(r"(\D+?)[\s:=]*([-+−–]?\d+)", text.strip())
        if not found:
            raise FieldError(self.name, f'"{text.strip()}" should be a name and then a number.')
        return " ".join(found[1].lower().split()), self._item(found[2])

    def _item(self, text: str) -> str | int:
        text = " ".join(text.split())
        if not self.figures:
            return text
        if not re.fullmatch(r"[-+−–]?[0-9]{1,9}", text):
            raise FieldError(self.name, f'This should be a whole number, not "{text}".')
        number = int(re.sub("[−–]", "-", text))
        if self.figures is not True and not self.figures[0] <= number <= self.figures[1]:
            raise FieldError(self.name, f"This should be from {self.figures[0]} to {self.figures[1]}, not {number}.")
        return number


@dataclass(frozen=True, slots=True)
class Group:
    title: str
    fields: list[FormField]
    text: str = ""
    folded: bool = False


def fields_of(groups: Iterable[Group]) -> list[FormField]:
    return [each for group in groups for each in group.fields]


def as_shown(fields: Iterable[FormField]) -> str:
    """For the form's hidden field "shown"."""
    return json.dumps({each.name: each.typed for each in fields})


def was_shown() -> dict[str, list[str]] | None:
    try:
        return {name: list(map(str, typed)) for name, typed in json.loads(request.form["shown"]).items()}
    except (KeyError, ValueError, TypeError, AttributeError):
        return None


def changed(fields: Iterable[FormField]) -> dict[str, Any]:
    """The new value of each field that came back other than it was shown."""
    shown, values = was_shown(), {}
    for each in fields:
        if each.name in (request.form if shown is None else shown):
            before, sent = each.typed if shown is None else shown[each.name], each.sent()
            if set(sent) != set(before) or (each.ranked and sent[:1] != before[:1]):
                values[each.name] = each.read(sent)
    return values


def _spelt(value: object) -> str:
    return "-" if value is None or value == "" else str(value).lower() if isinstance(value, bool) else str(value)
