"""Changing form."""

from pbp.model.game import FORMS, Breed, Form


def breed_form(breed: Breed) -> Form:
    return "crinos" if breed == "metis" else breed


def successes_to_shift(start: Form, end: Form, extra: int) -> int:
    steps = abs(FORMS.index(start) - FORMS.index(end))
    return steps + extra if steps else 0
