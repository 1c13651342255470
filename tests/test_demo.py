import pytest
from click.testing import CliRunner

from pbp.auditor import audit_thread
from pbp.cli import main
from pbp.demo import demo_fight
from pbp.report.render import FORMATS


def test_it_finds_the_three_slips_and_the_unknown_bonus_and_nothing_else():
    findings = audit_thread(*demo_fight()).findings
    assert {(f.post, f.level, f.rule, f.stated, f.expected) for f in findings if f.level == "mistake"} == {
        (7, "mistake", "carry-over", 2, 1),
        (9, "mistake", "wound-penalty", 7, 6),
        (12, "mistake", "rage-limit", 4, 3),
    }
    (other,) = (finding for finding in findings if finding.level != "mistake")
    assert (other.post, other.level) == (12, "unchecked")
    assert "momentum" in other.quote + other.message


def test_the_standings_follow_the_corrected_figures():
    # Gristle soaks 4 each time: of the claw's 5, the sword's 5, and the 7 of the bite that has no numbers.
    audit = audit_thread(*demo_fight())
    assert {s.name: (s.aggravated, s.lethal, s.rage) for s in audit.standings if s.form} == {
        "Isolde Varga": (0, 0, 3),
        "Tobiah Reed": (1, 0, 2),
        "Gristle": (4, 1, 1),
        "Marit Aune": (0, 0, 3),
    }
    assert [(w.character, w.for_, w.pool) for w in audit.waiting] == [("Marit Aune", "defense", 7)]


def test_it_shows_a_totem_a_spirit_and_stock_enemies():
    audit = audit_thread(*demo_fight())
    assert {s.name: s.essence for s in audit.standings if not s.form} == {"Rime": 15, "Surveyor": None, "Dog": None}
    workings = [step.working for blow in audit.exchanges for step in blow.steps if step.worked_out]
    assert any("Fenris 1" in each for each in workings) and any("Rage 6 + carry-over 2" in each for each in workings)


@pytest.mark.parametrize("format", [each for each in FORMATS if each != "moves"])
def test_the_command_succeeds_in_every_format_of_report(format):
    result = CliRunner().invoke(main, ["demo", "--format", format])
    assert result.exit_code == 0
    assert "The Salt Barn" in result.stdout and "Carry-over is 1, not 2" in result.stdout


def test_its_moves_are_printed_under_their_accounts():
    result = CliRunner().invoke(main, ["demo", "--format", "moves"])
    assert (result.exit_code, result.stdout.count("\n=== ")) == (0, 17)
    assert "Isolde Varga attacks Gristle with claw: " in result.stdout
