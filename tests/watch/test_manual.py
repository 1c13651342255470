"""What Reddit does that pbp cannot mend, and can only warn of."""

from pathlib import Path

MANUAL = Path(__file__).parents[2].joinpath("docs", "watch.md").read_text(encoding="utf-8")


def test_it_warns_that_a_summons_naming_four_users_never_arrives():
    assert "no mention at all for a comment that names four or more users" in " ".join(MANUAL.split())
