"""Finding what stands in an undo's way takes the same queries however much came after it."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.engine import undo
from tests.campaign.engine.test_undo import earn, refusal


def cost(request, status):
    with CaptureQueriesContext(connection) as made:
        assert request().status_code == status
    return len(made)


@pytest.mark.parametrize(
    ("ask", "status"),
    [
        (lambda gm, number: gm.post("undo", number), 422),
        (lambda gm, number: gm.get("rewind", number), 200),
        (lambda gm, number: gm.post("rewind", number, through=number + 1), 422),
    ],
    ids=["undo", "the rewind panel", "a stale rewind"],
)
def test_a_blocked_undo_costs_no_more_for_more_blockers(gm, aldric, ask, status):
    old, costs = earn(gm, aldric, 1), []
    ask(gm, earn(gm, aldric, 1).number - 1)
    for more in (2, 20):
        for _ in range(more):
            earn(gm, aldric, 1)
        costs.append(cost(lambda: ask(gm, old.number), status))
    assert costs[0] == costs[1]


def test_a_blocked_redo_costs_no_more_for_a_longer_rewind(gm, aldric, borin):
    costs = []
    for length in (2, 20):
        steps = [earn(gm, aldric, 1) for _ in range(length)]
        steps.append(earn(gm, borin, 1, after_reading=aldric))
        gm.undo(steps[0], [each.number for each in steps])
        rewind = gm.last_event()
        earn(gm, borin, 5)
        assert "Earns 5" in refusal(gm.post("undo", rewind.number))
        costs.append(cost(lambda number=rewind.number: gm.post("undo", number), 422))
    assert costs[0] == costs[1]


def test_a_step_under_too_many_others_says_so(gm, aldric, monkeypatch):
    monkeypatch.setattr(undo, "MOST_REWOUND", 3)
    old, *_ = [earn(gm, aldric, 1) for _ in range(5)]
    assert "More than 3 later steps" in refusal(gm.post("undo", old.number))
    assert "More than 3 later steps" in refusal(gm.post("rewind", old.number, through=old.number + 1))
