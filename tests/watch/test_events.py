from pbp.model.errors import PbpError
from pbp.watch.station import Events


def logged(act):
    lines = []
    act(Events(lines.append, lambda: 1_750_000_000, ["open-sesame", None]))
    return [line.split(" ", 2)[2] for line in lines]


def test_an_event_is_one_printable_line_without_secrets():
    lines = logged(lambda events: events.fail("A\ntitle\x1b", PbpError("refused open-sesame")))
    assert lines == ["A title : FAILED: refused ***"]


def test_a_fault_in_pbp_is_named_without_its_message(monkeypatch):
    monkeypatch.delenv("PBP_DEBUG", raising=False)

    def act(events):
        with events.guard("Quarry"):
            raise KeyError("bearer token")

    (line,) = logged(act)
    assert "KeyError" in line and "token" not in line


def test_a_lasting_state_is_told_when_it_changes():
    lines = logged(lambda events: [events.tell_once("lock", "Quarry", state) for state in ("shut", "shut", "open")])
    assert lines == ["Quarry: shut", "Quarry: open"]
