import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pbp.files.toml import parse_toml
from pbp.files.toml_edits import edited

LAYOUTS = [
    f"# Top.\n{stun} = true # voted in\n# The claw.\n{claw}\n\n# Slowly.\n[proboards]"
    for stun, claw in [
        ("[house]\nstun", "[house.weapons.claw]\ndamage = 2"),
        ("[House]\nStun", "weapons.claw.damage = 2"),
        ("[house]\nstun", "weapons = { claw = { damage = 2 } }"),
        ("house.stun", "[house.weapons.Claw]\ndamage = 2"),
    ]
]
CHANGES = st.lists(
    st.sampled_from(
        [
            (("hidden",), ['a "b"', "c # d", "Zoë"]),
            (("hidden",), None),
            (("house", "stun"), False),
            (("house", "range"), True),
            (("house", "weapons", "claw", "damage"), [1, 2]),
            (("house", "weapons", "claw", "damage"), None),
            (("house", "weapons", "claw", "form_damage"), {"hispo": 3}),
            (("house", "weapons", "claw"), None),
            (("house", "weapons", "st. elmo's axe", "damage"), 3),
            (("house", "words", "wins"), "successes"),
            (("house", "rollers"), [{"format": "bones: {faces}"}]),
        ]
    ),
    max_size=6,
)


def leaves(table, keys=()):
    if not isinstance(table, dict):
        return {keys: table}
    return {path: leaf for key, value in table.items() for path, leaf in leaves(value, (*keys, key.lower())).items()}


@settings(max_examples=60, deadline=None)
@given(st.sampled_from(LAYOUTS), CHANGES)
def test_whatever_the_layout_only_the_keys_named_change_and_the_comments_stay(text, changes):
    expected = leaves(tomllib.loads(text))
    for keys, value in changes:
        text = edited(text, {keys: value})
        expected = {path: leaf for path, leaf in expected.items() if path[: len(keys)] != keys}
        expected |= {} if value is None else leaves(value, keys)
    assert leaves(parse_toml(text, "")) == expected
    assert all(comment in text for comment in ("# Top.", "# voted in", "# The claw.", "# Slowly."))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            "# Who.\n#hidden = []\n\n# Rules.\n[house]\n",
            '# Who.\n#hidden = []\nhidden = ["Ash"]\n\n# Rules.\n[house]\n',
        ),
        ('rules = "rolled"\n\n# Rules.\n[house]\n', 'rules = "rolled"\nhidden = ["Ash"]\n\n# Rules.\n[house]\n'),
        ("Hidden = [“Elm”]  # secret\n", 'Hidden = ["Ash"]  # secret\n'),
        ("", 'hidden = ["Ash"]\n'),
    ],
)
def test_a_key_goes_where_a_person_would_put_it(before, after):
    assert edited(before, {("hidden",): ["Ash"]}) == after


def test_comments_inside_a_list_stay_with_their_items():
    before = 'hidden = [\n  "Elm",  # the boss\n  "Oak",\n]\n'
    after = edited(before, {("hidden",): ["Elm", "Ash"]})
    assert tomllib.loads(after) == {"hidden": ["Elm", "Ash"]}
    assert '"Elm",  # the boss' in after
