"""The thread of the benchmark, and the limit that keeps its time in step with its cast."""

from benchmarks.many_names import crowd
from pbp.auditor import audit_thread
from pbp.model.board import Board


def test_a_crowd_is_read_and_its_turn_order_is_said_to_be_unchecked():
    audit = audit_thread(crowd(300), (), Board("diceless", moderators=("keeper",)))
    assert len(audit.standings) > 250
    assert [finding.level for finding in audit.findings if finding.message.startswith("Turn order")] == ["unchecked"]
