from dataclasses import fields

import pytest

import pbp
from pbp.rules.catalogue import all_rules
from pbp.rules.loading import HOUSE_KEYS, NAMED_ROWS
from pbp.settings.loader import load_settings
from pbp.web.forms.rule_fields import rule_words

RULES = "/board/rules"


def house():
    return load_settings().board.house


def row(table, key=None):
    return f"/board/row?table={table}" + (f"&key={key}" if key else "")


def test_every_house_rule_has_a_field_or_a_list(visitor):
    page = visitor.read(RULES)
    asked = {name.partition(".")[0] for name in page.xpath("//main//@name")}
    listed = {link.partition("table=")[2] for link in page.xpath("//nav[@class='tabs']/a/@href")}
    assert set(HOUSE_KEYS) <= asked | listed
    assert all(rule.title in page.text_content() for rule in all_rules().values() if rule.switches)


@pytest.mark.parametrize("rules", ["", 'rules = "rolled"\n'])
def test_a_form_that_is_saved_as_it_was_shown_changes_nothing(visitor, home, rules):
    (home / "config.toml").write_text(rules)
    forms = [(RULES, "rules"), ("/board", "board")]
    for table in NAMED_ROWS:
        links = visitor.read(f"/board/table?table={table}").xpath("//li//a/@href")
        forms += [(link, "row") for link in links[:: len(links) // 4 + 1]]
    for address, id in forms:
        assert "Nothing was changed" in visitor.fill(address, id)["said"], address
    assert (home / "config.toml").read_text() == rules


def test_switches_of_each_kind_are_saved_and_put_back_and_the_comments_stay(visitor, home):
    text = "# Agreed at the spring moot.\n[house]\n# Nothing yet.\n"
    (home / "config.toml").write_text(text)
    before = visitor.read(RULES)
    changes = {
        "carry_over": "none",
        "stun": "yes",
        "specialty": ["double"],
        "parry_bonus:first": "all",
        "defense_difficulty": "5 or 7",
        "silver_minimum": "2",
        "willpower_barred": [],
        "forms.crinos.strength": "+5",
        "nicknames": "Red = Wren Oakes",
        "rollers": "Bones: {faces}",
    }
    assert visitor.fill(RULES, "rules", **changes)["said"] == "Saved 10 changes."
    assert house() == {
        "carry_over": "none",
        "stun": True,
        "specialty": "double",
        "parry_bonus": ["all", "net"],
        "defense_difficulty": [5, 7],
        "silver_minimum": 2,
        "willpower_barred": [],
        "forms": {"crinos": {"strength": 5}},
        "nicknames": {"red": "Wren Oakes"},
        "rollers": [{"format": "Bones: {faces}"}],
    }
    assert "Usually: The first success is the hit" in visitor.words(RULES)
    visitor.fill(before, "rules", shown=visitor.read(RULES).get_element_by_id("rules").fields["shown"])
    assert (home / "config.toml").read_text() == text


def test_a_tab_left_open_undoes_nothing(visitor):
    stale = visitor.read(RULES)
    visitor.fill(RULES, "rules", stun="yes")
    visitor.fill(stale, "rules", split="banned")
    assert house() == {"stun": True, "split": "banned"}


@pytest.mark.parametrize(
    ("address", "field", "typed", "message"),
    [
        (RULES, "difficulty", "six", 'whole number, not "six"'),
        (RULES, "difficulty", "11", "This should be a whole number from 2 to 10, not 11."),
        (RULES, "wound_penalties", "0, 1", "This should be 6 numbers"),
        (RULES, "forms.hispo.stamina", "99", "not 99"),
        (RULES, "nicknames", "Red", "two halves"),
        (RULES, "rollers", "The bones fall", "{faces} or {successes}"),
        (row("weapons", "claw"), "attribute", "dexterty", "dexterity"),
        (row("weapons", "claw"), "form_damage", "wolf 2", "Each name should be"),
        (row("gifts", "razor claws"), "traits", "Staminer 2", "Did you mean stamina?"),
        (row("weapons"), "name", "Claws", "knows that already"),
        (row("weapons"), "name", " ", "Give it a name"),
    ],
)
def test_a_wrong_value_names_its_field_and_saves_nothing(visitor, address, field, typed, message):
    answer = visitor.fill(address, "rules" if address == RULES else "row", **{field: typed})
    assert answer["field"] == field
    assert message in answer["error"]
    assert load_settings().file is None


def test_a_weapon_is_added_used_and_removed(visitor):
    assert visitor.fill(row("weapons"), "row", name="Boat Hook")["field"] == "damage"
    visitor.fill(row("weapons"), "row", name="Boat Hook", words="gaff", damage="3", damage_type="bashing")
    assert "Boat Hook Added by your board" in visitor.words("/board/table?table=weapons")
    weapon = visitor.desk.rule_set().weapons[visitor.desk.rule_set().vocabulary.weapons["gaff"]]
    assert (weapon.name, weapon.damage, weapon.damage_type) == ("Boat Hook", (3,), "bashing")
    visitor.send("/board/row/remove?table=weapons&key=boat hook")
    assert house() == {}
    assert "no longer" in visitor.post("/board/row/remove?table=weapons&key=boat hook").json["error"]


def test_a_known_row_is_changed_where_the_file_has_it(visitor, home):
    (home / "config.toml").write_text("[house.weapons.Claws]\ndamage = 2  # by vote\n")
    visitor.fill(row("weapons", "claw"), "row", damage="3", words="swipes")
    assert (home / "config.toml").read_text() == '[house.weapons.Claws]\ndamage = 3  # by vote\nwords = "swipes"\n'


def test_a_home_made_gift_counts_in_an_audit(visitor):
    fight = "=== st\nRound 1.\n=== elk\nBram activates Bark Hide.\n=== st\nRound 2."
    visitor.send(
        "/board/sheets", text="Name: Bram\nPlayer: elk\nBreed: Homid\nStrength 2, Dexterity 2, Stamina 3, Gnosis 4"
    )
    visitor.fill(row("gifts"), "row", name="Bark Hide", gnosis="1", soak="2")
    assert visitor.desk.rule_set().gifts["bark hide"].soak == 2
    assert pbp.audit(fight.encode()).standings[0].gnosis == 3


BROKEN = [
    ('rules = "rolled"\nmoderators = [warden]\n', 2),
    ('rules = "rolled"\nbots = ["a",\n  "b"\npoll_seconds = 9\n', 2),
    ('rules = "rolled"\n\nmoderater = ["warden"]\n', 3),
    ('rules = "rolled"\nsheets = ["lost"]\n', 2),
    ('rules = "rolled"\n[house]\nstun = true\nsplit = "never"\n', 4),
    ('rules = "rolled"\n[house]\nstun = true\nstun = false\n', 4),
    ('rules = "rolled"\n[house.weapons.claw\ndamage = 2\n', 2),
    ('rules = "rolled"\n[house.weapons."Boat Hook"]\ndifficulty = 7\n', 2),
    ('rules = "rolled"\n[house.weapons.Claws]\nsilver = true\ndamage = "x"\n', 4),
    ('rules = "rolled"\n[[watch]]\nurl = "https://a.example/1"\n[[watch]]\nreply = "never"\n', 4),
]


@pytest.mark.parametrize(("text", "line"), BROKEN)
def test_a_broken_file_names_its_line_and_the_rest_of_it_still_counts(visitor, home, text, line):
    (home / "config.toml").write_text(text)
    for address in ("/", "/board", RULES):
        faults = visitor.words(address, "settings-faults")
        assert (faults.count("is wrong"), f"Line {line} of" in faults) == (1, True), faults
    assert (visitor.desk.board().rules, visitor.desk.board().hidden) == ("rolled", ())


def test_with_a_broken_file_a_fight_is_still_audited_and_nobody_is_unhidden(visitor, home):
    (home / "config.toml").write_text('hidden = ["Odile]\n')
    fight = visitor.send("/audit", text="=== heron\nOdile punches Fenwick: Dex 3 + Brawl 3 = 6/2 = 3 successes")
    assert "hides every character" in visitor.words(fight)
    assert visitor.desk.board().hidden == ("*",)
    assert "needs mending first" in visitor.fill(RULES, "rules", stun="yes")["error"]
    assert (home / "config.toml").read_text() == 'hidden = ["Odile]\n'


def test_the_file_is_mended_on_the_page_and_checked_first(visitor, home):
    (home / "config.toml").write_bytes(b"# Ours.\r\nrules = rolled\r\n")
    stale = visitor.read("/board/file")
    assert "Line 2" in visitor.fill("/board/file", "file", text='# Ours.\nrules = "roled"\n')["error"]
    visitor.fill("/board/file", "file", text='# Ours.\nrules = "rolled"\n')
    assert "has changed since" in visitor.fill(stale, "file", text="")["error"]
    assert (home / "config.toml").read_bytes() == b'# Ours.\r\nrules = "rolled"\r\n'
    assert not visitor.read("/").xpath("//*[@id='settings-faults']")


def test_every_key_of_every_table_has_plain_words():
    for shape in NAMED_ROWS.values():
        worded = {key for keys in rule_words()[shape.__name__].values() for key in keys}
        assert worded == {field.name for field in fields(shape)} - {"name"}


def test_an_enemy_is_added_shown_as_understood_and_called_up(visitor):
    assert visitor.fill(row("enemies"), "row", name="Ghast", stats="very strong")["field"] == "stats"
    visitor.fill(
        row("enemies"), "row", name="Ghast", stats="fomor, Str 5, Dex 2, Sta 4, Brawl 3", wound_penalties="0, 2"
    )
    assert "Strength 5, Dexterity 2, Stamina 4" in visitor.words(row("enemies", "ghast"))
    fight = b"=== st\nMorrow: stock ghast\nMorrow punches Ash: Dex 4 + Brawl 3 = 7/2 = 4 successes"
    audit = pbp.audit(fight, moderators="st")
    assert ([slip.expected for slip in audit.mistakes], audit.standings[0].boxes) == ([2], 3)


def test_a_totem_is_added_and_what_a_known_row_cannot_lose_says_so(visitor):
    visitor.fill(row("modifiers"), "row", name="Old Pike", kind="totem", traits="Str 1", dice="soak +1")
    totem = visitor.desk.rule_set().modifiers["old pike"]
    assert (totem.kind, totem.lasts, totem.traits, totem.dice) == ("totem", "always", {"strength": 1}, {"soak": 1})
    assert visitor.fill(row("modifiers", "old pike"), "row", dice="swimming 1")["field"] == "dice"
    assert "not taken away" in visitor.fill(row("weapons", "claw"), "row", difficulty="")["error"]


def test_a_list_of_readings_is_told_with_or(visitor):
    visitor.fill("/board/row?table=weapons", "row", name="Boathook", damage="1, 2")
    assert "Damage dice: 1 or 2." in visitor.words("/board/table?table=weapons")
