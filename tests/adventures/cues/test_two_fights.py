"""Two parties in one adventure, each of which meets something."""

import pytest

from adventures.models import Prompt, Torch
from adventures.play import runs
from adventures.turns.light import light_torch
from parties.access import party
from parties.actions import create_party
from tests.adventures.delving import accepted, entered, exit_named, go, press, refusal
from tests.characters.pool.company import travellers

ROOMS = """## A
{{fight {0} then say The first is won}}
- [[B|On]]
## B
{{fight {0} then say The second is won}}
- [[A|Back]]
"""


@pytest.mark.parametrize("game", ["tnt", "pool"])
def test_a_fight_holds_up_only_its_own_party_and_leads_to_its_own_branch(request, game):
    if game == "pool":
        group, foes = request.getfixturevalue("pool_group"), "Rat, Body 1"
        first, second = travellers(group)
    else:
        group, foes = request.getfixturevalue("group"), "Rat 5"
        first, second = group.hero("aldric"), group.hero("sefa")
    gm = group.gm
    gm.do(create_party, "Scouts", [second])
    row = entered(gm, ROOMS.format(foes))
    gm.do(lambda act: runs.enter(act, act.reload(row), party(act.seat, 2)))
    gm.do(light_torch, first, overrule="A gift")
    accepted(press(gm, "fight"))
    began = gm.seat.now
    go(gm, "On", 2)
    assert gm.seat.now > began and Torch.objects.get().ends == gm.seat.now + 3600
    accepted(press(gm, "fight", 2))
    assert "is not over" in refusal(gm.post("take_exit", 1, exit=exit_named(gm, "On")))

    accepted(gm.post("follow_prompt", Prompt.objects.get(party_number=2), branch="then"))
    assert gm.reads()[-1] == "The second is won"
    assert Prompt.objects.get().branch == ""
    assert gm.seat.game.who_fight(gm.seat) != []
    go(gm, "Back", 2)
    accepted(gm.post("follow_prompt", Prompt.objects.get(), branch="then"))
    assert gm.reads()[-1] == "The first is won"
