import pytest

from campaign.engine.refusal import Refusal
from characters.models import Character
from combat.fights.actions import start_fight
from combat.fights.endings import end_fight
from combat.models import Combatant
from parties import access, actions as parties
from parties.models import LedgerEntry, Party
from tests.editing import save


def names(person, number=1):
    seat = person.seat
    return [each.name for each in access.members(seat, access.party(seat, number))]


def cards(person, **query):
    return [card.loaded.character.name for card in person.get("table", **query).context["cards"]]


@pytest.fixture
def scouts(gm, borin, sefa):
    return gm.do(parties.create_party, "The scouts", [sefa])


def test_everyone_is_in_the_first_party_and_looking_writes_nothing(group, borin, sefa):
    for person in (group.gm, group.player, group.spectator):
        assert "Sefa" in person.get("party").text
    assert names(group.gm) == ["Borin", "Sefa"]
    assert not Party.objects.exists()


def test_the_table_shows_ones_own_party_until_another_is_chosen(gm, player, friend, scouts):
    assert (cards(gm), cards(player), cards(friend)) == (["Borin"], ["Borin"], ["Sefa"])
    assert cards(player, party=2) == ["Sefa"]
    assert cards(friend, party="nonsense") == ["Sefa"]


def test_a_second_party_costs_the_table_one_query(gm, friend, borin, sefa):
    alone = friend.queries("table")
    gm.do(parties.create_party, "The scouts", [sefa])
    assert friend.queries("table") == alone + 1


@pytest.mark.parametrize("route", ["ask_for_save", "quick_fight", "award_xp"])
def test_pickers_start_with_the_party_on_screen(gm, borin, sefa, scouts, route):
    def ticks(query):
        form = (
            gm.client.get(gm.url(route), headers={"HX-Current-URL": gm.url("table") + query})
            .context["panel"]
            .form
        )
        return form["who" if "who" in form.fields else "characters"].value()

    assert (ticks(""), ticks("?party=2")) == ([borin.pk], [sefa.pk])


def test_a_disbanded_party_goes_to_the_first_with_all_that_it_had(gm, scouts):
    gm.post("drop_loot", 2, gold="12.5", ware="*", name="Idol")
    gm.post("disband_party", 2)
    [first] = access.parties(gm.seat)
    assert (names(gm), first.gold) == (["Borin", "Sefa"], 1250)
    assert [item.name for item in access.stash(first)] == ["Idol"]
    assert gm.post("disband_party", 1).status_code == 422


def test_parties_have_different_names(gm, scouts):
    assert "name" in save(gm, "rename_party", 1, name="the SCOUTS").json()["errors"]


def test_a_redo_cannot_bring_back_a_second_first_party(gm, borin):
    gm.post("drop_loot", 1, gold="1", ware="*")
    gm.undo()
    undoing = gm.last_event()
    gm.post("drop_loot", 1, gold="2", ware="*")
    with pytest.raises(Refusal):
        gm.undo(undoing)


def test_only_members_use_a_stash(group, gm, player, friend, borin, sefa, scouts):
    gm.post("drop_loot", 2, gold="10", ware="*", name="Idol")
    idol = access.stash(scouts).get()
    assert player.post("take_gold", 2, who=borin.pk, amount="1").status_code == 403
    assert player.post("split_gold", 2, who=[sefa.pk], amount="1").status_code == 403
    assert player.post("claim_item", 2, idol, borin).status_code == 403
    assert player.post("claim_item", 2, idol, sefa).status_code == 403
    assert friend.post("drop_loot", 2, gold="10", ware="*").status_code == 403
    assert friend.post("claim_item", 2, idol, sefa).status_code == 200
    assert group.loaded(sefa).items[-1].name == "Idol"


def test_a_hundred_split_among_three_leaves_a_hundredth(group, gm, player, aldric, borin, sefa):
    three = [aldric, borin, sefa]
    gm.post("drop_loot", 1, gold="100", ware="*", reason="A chest")
    player.post("split_gold", 1, who=[each.pk for each in three], amount="100")
    assert [group.loaded(each).character.purse.gold - each.purse.gold for each in three] == [3333] * 3
    assert list(LedgerEntry.objects.order_by("pk").values_list("who", "gold", "balance")) == [
        ("Loot", 10000, 10000),
        ("Aldric", -3333, 6667),
        ("Borin", -3333, 3334),
        ("Sefa", -3333, 1),
    ]


@pytest.mark.parametrize("route", ["take_gold", "deposit_gold", "split_gold"])
@pytest.mark.parametrize("amount", ["", "0", "-5", "lots", "99999999", "9" * 30])
def test_a_bad_amount_of_gold_changes_nothing(player, borin, route, amount):
    assert "amount" in player.post(route, 1, who=borin.pk, amount=amount).json()["errors"]
    assert not Party.objects.exists()


def test_a_hireling_outlasts_a_fight_and_earns_no_xp(gm, friend, borin):
    gm.post("hire", 1, name="Odo", mr=12, armour=1, player_id=friend.user.pk)
    odo = Character.objects.get(name="Odo")
    gm.do(end_fight, gm.do(start_fight, [borin, odo], "orc 20"))
    assert cards(friend) == ["Odo", "Borin"]
    assert friend.post("save", odo, attribute="DEX", target=5).status_code == 200
    assert "Odo" not in gm.get("award_xp").text
    assert "Odo" in friend.get("characters").text


def test_a_hireling_is_edited_and_then_dismissed_in_the_middle_of_a_fight(gm, player, borin):
    gm.post("hire", 1, name="Odo", mr=12, armour=0)
    odo = Character.objects.get(name="Odo")
    version = gm.get("edit_hireling", odo).context["panel"].form.initial["version"]
    gm.post("edit_hireling", odo, name="Odo", mr=20, armour=0, player_id=player.user.pk, version=version)
    assert gm.reads()[-1] == "Odo is now MR 20, armour 0, run by player."
    gm.do(start_fight, [borin, odo], "orc 20")
    assert player.post("dismiss_hireling", odo).status_code == 403
    gm.post("dismiss_hireling", odo)
    assert names(gm) == ["Borin"]
    assert not Combatant.objects.filter(character=odo).exists()


@pytest.mark.parametrize("hours", ["3.5", "3,5", "3:30"])
def test_xp_goes_by_hours_and_quality_adjusted_for_each(group, gm, borin, sefa, hours):
    award = {
        "who": [borin.pk, sefa.pk],
        "hours": hours,
        "rate": 150,
        f"extra_{sefa.pk}": "-25",
        "gold": "0.05",
    }
    assert "Sefa: +500 XP" in gm.get("award_xp", preview=1, **award).text
    gm.post("award_xp", **award)
    assert [group.loaded(each).character.xp - each.xp for each in (borin, sefa)] == [525, 500]
    assert borin.xp_log.last().reason == "3.5 hours of play at 150 XP an hour"
    assert access.party(gm.seat, 1).gold == 1


@pytest.mark.parametrize("hours", ["-1", "all night", "101", "1,000", "3:75"])
def test_bad_hours_are_refused(gm, borin, hours):
    assert "hours" in gm.post("award_xp", who=[borin.pk], hours=hours).json()["errors"]
