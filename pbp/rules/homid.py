"""A sheet's Physical Attributes, from one form to another."""

from collections.abc import Mapping
from dataclasses import replace

from pbp.model.game import Form
from pbp.model.sheet import Sheet
from pbp.rules.ruleset import FormRule


def with_homid_ratings(sheet: Sheet, forms: Mapping[Form, FormRule]) -> Sheet:
    """The sheet, with Homid ratings worked back from those that it gives only in another form."""
    worked_back = {
        trait: homid
        for form, ratings in sheet.form_traits.items()
        for trait, rating in ratings.items()
        if (homid := rating - getattr(forms[form], trait)) > 0
    }
    return replace(sheet, traits={**worked_back, **sheet.traits}) if worked_back else sheet
