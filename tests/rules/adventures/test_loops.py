import pytest

from rules import tnt
from rules.adventures.check import findings
from rules.adventures.cue_check import Scope
from rules.adventures.markdown_file import read_markdown
from rules.tnt.cues import DIALECT


def loops(text):
    adventure = read_markdown(text)
    scope = Scope(DIALECT, tnt.standard_book(), lambda kind, name: False, adventure)
    return [(each.what, each.cause) for each in findings(adventure, scope) if each.kind == "loop"]


def test_a_loop_is_found_once_at_its_first_place_however_it_is_entered():
    ((where, cause),) = loops(
        "## Door\n{go [[C]]}\n## A\n{harm 1; go [[B]]}\n## B\n{go [[C]]}\n## C\n{go [[A]]}"
    )
    assert where == "A"
    assert 'by "B", "C", so' in cause


def test_a_place_can_loop_by_itself():
    assert [where for where, _ in loops("## A\n{go [[A]]}\n- [[end:out|Out]]")] == ["A"]


@pytest.mark.parametrize(
    "text",
    [
        "{save DEX 10 then end out} {go [[A]]}",
        "{if lever then go [[A]]}",
        "{optional go [[A]]}",
        "{search then go [[A]]}",
        "{pay 5 GP; go [[A]]}",
        "{harm much; go [[A]]}",
        "- [[end:out|Out]] {go [[A]]}",
    ],
)
def test_a_go_that_may_not_happen_is_no_loop(text):
    assert not loops(f"## A\n{{go [[B]]}}\n## B\n{text}")


def test_a_long_loop_is_named_in_part():
    ((_, cause),) = loops("".join(f"## P{at}\n{{go [[P{(at + 1) % 300}]]}}\n" for at in range(300)))
    assert '"P5", 294 more' in cause
