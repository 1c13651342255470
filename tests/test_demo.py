import pytest
from click.testing import CliRunner

from pbp.auditing import audit_thread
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
    assert "totem" in other.quote + other.message


def test_the_standings_follow_the_corrected_figures():
    # Gristle soaks 4 each time: of the claw's 5, the sword's 5, and the 6 of the bite that has no numbers.
    audit = audit_thread(*demo_fight())
    assert {s.name: (s.aggravated, s.lethal, s.rage) for s in audit.standings} == {
        "Isolde Varga": (0, 0, 4),
        "Tobiah Reed": (2, 0, 2),
        "Gristle": (3, 1, 1),
    }
    assert [(w.character, w.for_, w.pool) for w in audit.waiting] == [("Isolde Varga", "defense", 6)]


@pytest.mark.parametrize("format", [each for each in FORMATS if each != "moves"])
def test_the_command_succeeds_in_every_format_of_report(format):
    result = CliRunner().invoke(main, ["demo", "--format", format])
    assert result.exit_code == 0
    assert "The Salt Barn" in result.stdout and "Carry-over is 1, not 2" in result.stdout


def test_its_moves_are_printed_under_their_accounts():
    result = CliRunner().invoke(main, ["demo", "--format", "moves"])
    assert (result.exit_code, result.stdout.count("\n=== ")) == (0, 11)
    assert "Isolde Varga attacks Gristle with claw: " in result.stdout
