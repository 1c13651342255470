from dataclasses import fields
from typing import get_args, get_type_hints

import pytest

from pbp.model.errors import PbpError
from pbp.rules.catalogue import all_rules, explain_rule, explain_switch, rule_title, switch_choices
from pbp.rules.loading import load_rule_set
from pbp.rules.ruleset import Switches

ROLLED = load_rule_set("rolled")


def test_every_switch_belongs_to_one_rule():
    listed = [switch for rule in all_rules().values() for switch in rule.switches]
    assert sorted(listed) == sorted(field.name for field in fields(Switches))


@pytest.mark.parametrize("field", fields(Switches), ids=lambda field: field.name)
def test_every_value_of_a_switch_has_its_own_words(field):
    hint = get_type_hints(Switches)[field.name]
    kind = get_args(hint)[0] if ... in get_args(hint) else hint
    values = (True, False) if kind is bool else get_args(kind)
    sentences = {explain_switch(field.name, load_rule_set("rolled", {field.name: value})) for value in values}
    assert len(sentences) == len(values) == len(switch_choices(field.name))


def test_a_rule_is_explained_with_the_values_in_force():
    assert "difficulty 6 (or 5)" in explain_rule("difficulty", ROLLED)
    settled = explain_rule("difficulty", load_rule_set("rolled", {"defense_difficulty": 7}))
    assert "parry is at difficulty 7." in settled


def test_a_disputed_point_gives_every_reading():
    assert "two successes. (Also accepted: with a declared specialty" in explain_rule("success-count", ROLLED)


def test_an_unknown_id_names_the_nearest():
    assert rule_title("carry-over") == "Carry-over"
    with pytest.raises(PbpError, match="nearest is carry-over"):
        rule_title("carry")
