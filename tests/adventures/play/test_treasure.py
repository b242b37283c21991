import pytest

from characters.models import Item
from parties.access import party
from tests.adventures.delving import accepted, delve, entered, go, press, refusal, table

VAULT = "## Vault\n{loot 101 GP, 2 torches, an idol (weighs 300, worth 80 GP)}\n"
VAULT += "- [[Hall|Out]]\n## Hall\n- [[Vault|In]]"


@pytest.fixture
def borin(group, friend):
    return group.hero("borin", friend)


@pytest.fixture
def found(gm, aldric, borin):
    entered(gm, VAULT)
    accepted(press(gm, "loot"))


def lying(gm, name):
    return Item.objects.get(purse=delve(gm).room.purse, name=name)


def test_treasure_is_one_click_and_cannot_be_had_twice(gm, player, found):
    assert player.reads()[-1] == "The party finds 101 GP, 2 × Torch and Idol."
    assert "done here already" in refusal(press(gm, "loot"))
    assert party(gm.seat, 1).gold == 0


def test_it_lies_where_it_fell(gm, player, found):
    idol = lying(gm, "Idol")
    go(gm, "Out")
    assert "Lying here" not in table(player)
    assert "no longer there" in refusal(gm.post("pick_up", 1, who=delve(gm).members[0].pk, item=idol.pk))
    go(gm, "In")
    assert "Lying here" in table(player)


def test_whoever_carries_it_has_its_weight_and_the_room_remembers(
    group, gm, player, friend, aldric, borin, found
):
    before, idol = group.loaded(aldric).sheet.load.value, lying(gm, "Idol")
    accepted(player.post("pick_up", 1, who=aldric.pk, item=idol.pk))
    assert group.loaded(aldric).sheet.load.value == before + 300
    assert "Someone got to it first" in refusal(friend.post("pick_up", 1, who=borin.pk, item=idol.pk))
    assert "Aldric took Idol." in table(gm)
    player.undo()
    assert lying(gm, "Idol")


def test_nobody_picks_up_for_another(player, borin, found):
    assert player.post("pick_up", 1, who=borin.pk).status_code == 403


def test_gold_is_shared_to_the_last_coin(group, player, aldric, borin, found):
    def purses():
        return [group.loaded(each).character.purse.gold for each in (aldric, borin)]

    before = purses()
    accepted(player.post("pick_up", 1))
    assert [now - was for now, was in zip(purses(), before, strict=True)] == [50_50, 50_50]


def test_one_of_a_stack_can_be_taken_and_put_down_elsewhere(gm, player, aldric, found):
    accepted(player.post("pick_up", 1, who=aldric.pk, item=lying(gm, "Torch").pk, most=1))
    assert lying(gm, "Torch").quantity == 1
    go(gm, "Out")
    torch = Item.objects.get(purse=aldric.purse, name="Torch")
    accepted(player.post("put_down", 1, who=aldric.pk, item=torch.pk, quantity=1, amount="2"))
    assert (lying(gm, "Torch").quantity, delve(gm).room.purse.gold) == (1, 2_00)


def test_loot_that_the_gm_drops_falls_there_too_and_the_stash_is_out_of_reach(gm, player, aldric, found):
    accepted(gm.post("drop_loot", 1, gold="9", ware="Rope", quantity="1"))
    assert delve(gm).room.purse.gold == 110_00
    assert "somewhere safe" in refusal(player.post("deposit_gold", 1, who=aldric.pk, amount="1"))
    accepted(gm.post("leave_adventure", 1))
    accepted(player.post("deposit_gold", 1, who=aldric.pk, amount="1"))
