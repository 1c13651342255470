"""pbp init, pbp rules and pbp sheets."""

from pathlib import Path

from click.testing import CliRunner

from pbp.cli import main
from pbp.rules.catalogue import all_rules

SHEET = """\
Name: Wren Oakes
Strength 2, Dexterity 4, Stamina 3, Brawl 1
Rage 3/5, Willpower 4
Gifts: Resist Pain, Bark Hide
Weapons: spear, whip
"""


def pbp(*arguments, stdin=None):
    return CliRunner().invoke(main, arguments, input=stdin)


def words(result):
    assert result.exit_code == 0, result.stderr
    return " ".join(result.stdout.split())


def test_init_writes_settings_that_load_and_never_replaces_them():
    assert "Wrote config.toml" in words(pbp("init"))
    assert "No rule set is chosen" in words(pbp("rules"))
    Path("config.toml").write_text('rules = "rolled"')
    again = pbp("init")
    assert (again.exit_code, Path("config.toml").read_text()) == (2, 'rules = "rolled"')
    assert "already there" in again.stderr


def test_rules_lists_every_rule():
    listing = words(pbp("rules"))
    assert all(f"({id})" in listing for id in all_rules())


def test_with_no_rule_set_chosen_both_are_shown_where_they_differ():
    assert 'Rolled: Armour does not wear. armor_wear = "never"' in words(pbp("rules", "armor-wear"))
    assert "Rolled" not in words(pbp("rules", "Armour wear", "--rules", "diceless"))


def test_rules_shows_the_boards_own_values():
    Path("config.toml").write_text('[house]\ncarry_over = "none"\nweapons.whip.damage = 1')
    assert 'add no damage. carry_over = "none"' in words(pbp("rules", "carry-over"))
    assert "whip Dexterity + Melee 6 Strength + 1, lethal" in words(pbp("rules", "weapons"))


def test_a_wrong_settings_file_is_status_2_and_one_line():
    Path("config.toml").write_text("[house]\ncarryover = 1")
    result = pbp("rules")
    assert result.exit_code == 2
    assert result.stderr == "pbp: config.toml: house.carryover is not a known key. The nearest is carry_over.\n"


def test_sheets_shows_five_forms_and_what_is_missing():
    shown = words(pbp("sheets", "-", stdin=SHEET))
    assert "Homid Glabro Crinos Hispo Lupus Strength 2 4 6 5 3 Dexterity 4 4 5 6 6 Stamina 3 5 6 6 5" in shown
    assert "Missing: breed, Wits, Gnosis" in shown
    assert "Resist Pain, Bark Hide (no rule for it)" in shown
    assert "whip (damage not known)" in shown
    assert "Starts: 3 Rage left" in shown


def test_sheets_uses_the_settings_and_names_a_file_with_no_sheet():
    Path("cast").mkdir()
    Path("cast/wren.txt").write_text(SHEET)
    Path("cast/notes.txt").write_text("Ask about the totem.")
    assert pbp("sheets").exit_code == 2
    Path("config.toml").write_text('sheets = ["cast"]\n[house.forms.crinos]\nstrength = 5')
    result = pbp("sheets")
    assert "Strength 2 4 7 5 3" in words(result)
    assert "notes.txt" in "".join(result.stdout.split())
