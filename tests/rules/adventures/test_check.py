import pytest

from rules.adventures.check import findings, secret_exits
from rules.adventures.cue_check import Scope
from rules.adventures.markdown_file import read_markdown
from rules.tnt.book import standard_book
from rules.tnt.cues import DIALECT


def found(text):
    adventure = read_markdown(text)
    scope = Scope(DIALECT, standard_book(), lambda kind, name: False, adventure)
    return [(each.kind, each.where.name, each.what) for each in findings(adventure, scope)]


def test_a_sound_adventure_has_no_findings():
    assert found("## A\n- [[B]] {secret}\n## B\n{save DEX 10 else go C}\n## C\n- [[end:out|Up]]") == []


def test_a_broken_exit_and_a_broken_go_name_their_targets():
    assert found("## A\n- [[Pit]]\n\n{go [[Den]]}") == [("broken", "A", "Pit"), ("broken", "A", "Den")]


def test_an_exit_leads_one_way():
    assert found("## A\n{end out}\n## B\n- [[A]]") == [("unreachable", "B", "B")]


def test_a_place_with_no_way_on_is_stuck():
    assert found("## A\n- [[B]]\n## B\nSee [[A]].") == [("stuck", "B", "B")]


@pytest.mark.parametrize(
    "cue", ["{sav DEX}", "{save NOSE 10}", "{table Gone}", "{test Climb}", "{if race robot}"]
)
def test_a_cue_that_cannot_be_done_is_found_once(cue):
    assert found(f"## A\n- [[end:out]] {cue}") == [("bad_cue", "A", cue)]


@pytest.mark.parametrize(("start", "table"), [("{table Falls}", "Falls"), ("{end out}", "Wanderers")])
def test_a_table_can_lead_to_a_place(start, table):
    assert found(f"## A\n{start}\n## B\n{{end out}}\n## Table: {table}\n1 {{go B}}\n2 Nothing") == []


def test_a_tables_faults_are_found_in_it():
    text = "## A\n{end out}\n## Table: Gap\n1 One\n3 Three\n4 Four\n## Table: Cue\n1 {xp lots}\n2 Nothing"
    assert found(text) == [("bad_table", "Gap", "Gap"), ("bad_cue", "Cue", "{xp lots}")]


@pytest.mark.parametrize(("there", "back", "count"), [(1, 1, 1), (1, 0, 1), (2, 2, 2), (2, 1, 2), (0, 0, 0)])
def test_a_secret_door_counts_once(there, back, count):
    text = "## A\n" + "- [[B]] {secret}\n" * there + "## B\n" + "- [[A]] {secret}\n" * back
    assert secret_exits(read_markdown(text)) == count
