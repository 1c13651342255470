import doctest
import re
import subprocess
import sys
from operator import attrgetter
from pathlib import Path

import pytest

import pbp
from pbp.report.json_report import as_json
from tests.report.audits import WHO_SOAKS, fight

PAGE = Path(__file__).parents[1] / "docs" / "api.md"
SLIP = b"=== wickfield\nIsolde claws Gristle: Dex 4 + Brawl 3 = 7/2 = 3 successes\n"


@pytest.fixture(autouse=True)
def empty_home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for variable in ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(variable, str(tmp_path / "home"))


def test_the_documented_example_runs():
    failed, attempted = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert attempted and not failed


def test_the_documented_names_are_the_public_ones():
    assert set(re.findall(r"`pbp\.([A-Za-z]+)", PAGE.read_text(encoding="utf-8"))) == set(pbp.__all__) <= set(dir(pbp))


def test_the_documented_fields_exist():
    audit = fight()
    samples = {
        "Audit": audit,
        "Finding": audit.findings[0],
        "Question": WHO_SOAKS.question,
        "Choice": WHO_SOAKS.question.choices[0],
        "Standing": audit.standings[0],
        "Waiting": audit.waiting[0],
    }
    rows = dict(re.findall(r"^\| `pbp\.(\w+)` \| (.*) \|$", PAGE.read_text(encoding="utf-8"), re.MULTILINE))
    for name, sample in samples.items():
        assert isinstance(sample, getattr(pbp, name))
        assert attrgetter(*re.findall("`(.*?)`", rows[name]))(sample)


def test_every_json_key_is_documented():
    def keys(data):
        if isinstance(data, list):
            return {key for item in data for key in keys(item)}
        return {*data, *keys(list(data.values()))} if isinstance(data, dict) else set()

    data = as_json(fight(findings=(WHO_SOAKS,)), explain=True)
    data["characters"] = list(data["characters"].values())
    assert keys(data) <= set(re.findall(r"`(\w+)`", PAGE.read_text(encoding="utf-8").partition("\n## JSON")[2]))


def test_a_lone_name_is_not_taken_for_its_letters():
    thread = SLIP + b"=== lamplighter\nRuling: post 1 stands\n"
    assert pbp.audit(thread).mistakes
    assert not pbp.audit(thread, moderators="lamplighter").mistakes


def test_a_path_a_string_and_content_give_the_same_findings(tmp_path):
    (tmp_path / "fight").write_bytes(SLIP)
    assert pbp.audit(tmp_path / "fight").findings == pbp.audit("fight").findings == pbp.audit(SLIP).findings != ()


@pytest.mark.parametrize("sources", [(), ("gone.txt",), (b"",), (SLIP.decode() * 99,), ("nul\0",)])
def test_bad_input_raises_a_short_error(sources):
    with pytest.raises(pbp.PbpError) as raised:
        pbp.audit(*sources)
    assert len(str(raised.value)) < 300 and "\n" not in str(raised.value)


def test_parsers_can_be_imported_first_and_bring_in_only_the_model():
    script = "import sys, parsers.forums.documents; print(*(m for m in sys.modules if m.startswith('pbp.')))"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert loaded and all(module.startswith("pbp.model") for module in loaded)
