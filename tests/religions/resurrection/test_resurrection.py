import pytest

from characters.advancement.experience import award_xp
from characters.harm.actions import hurt
from characters.harm.death import confirm_death
from parties.access import party
from parties.stash.actions import drop_loot
from religions.models import Plea, Resurrection, Temple
from religions.resurrection.actions import resurrect
from rules import tnt
from tests.cast import game_tables

GP = 100


def killed(group, who):
    group.gm.do(hurt, who, 40, "CON", "a troll")
    group.gm.do(confirm_death, who)
    return who


def means(group, who):
    hero = group.loaded(who).hero
    return hero.gold / GP, hero.xp


@pytest.mark.parametrize(
    ("name", "where", "price"),
    [("aldric", "The Virgin", 400), ("aldric", "The Spirit", 200), ("borin", "The Spirit", 400)],
)
def test_a_third_return_costs_400_or_200_for_a_paladin_at_their_own_temple(group, player, name, where, price):
    hero = group.hero(name, xp=2000, gold=1000 * GP, god="The Spirit")
    for _ in range(2):
        group.gm.do(resurrect, killed(group, hero), "by a miracle")
    assert means(group, hero) == (1000, 1700)
    player.post("resurrect", killed(group, hero), where=where)
    assert means(group, hero) == (1000 - price, 1700 - price)
    assert group.loaded(hero).view.state == tnt.State.WELL


def test_a_level_lost_to_a_return_comes_back_without_a_second_level_up(group, player):
    hero = group.hero("borin", gold=100 * GP)
    group.gm.do(award_xp, {hero: 350}, "Deeds")
    player.post("level_up", hero, level=2, point_2_1="STR")
    player.post("resurrect", killed(group, hero), where="The Virgin")
    assert group.loaded(hero).sheet.level.value == 1
    group.gm.do(award_xp, {hero: 50}, "Deeds")
    now = group.loaded(hero)
    assert (now.sheet.level.value, now.character.levels_waiting, now.hero.attributes["STR"]) == (2, 0, 23)
    history = player.get("sheet_history", hero).text
    assert history.index("</bdi></b> for 100 GP and 100 XP") < history.index("Died at level 2")


def test_companions_and_the_party_pay_only_what_they_pledged_and_only_what_is_lacking(group, player, friend):
    hero, sefa = killed(group, group.hero("borin", xp=100)), group.hero("sefa", friend)
    group.gm.do(lambda act: drop_loot(act, party(act.seat, 1), 90 * GP))
    assert player.post("pledge", hero, purse=sefa.purse_id, amount="30").status_code == 422
    friend.post("pledge", hero, purse=sefa.purse_id, amount="30 gp")
    friend.post("pledge", hero, purse=party(friend.seat, 1).purse_id, amount="90")
    assert friend.post("resurrect", hero, where="The Virgin").status_code == 403
    before = game_tables()
    player.post("resurrect", hero, where="The Virgin")
    assert (means(group, hero), means(group, sefa)) == ((0, 0), (45, 300))
    shared = party(player.seat, 1)
    assert shared.gold == sum(entry.gold for entry in shared.ledger.all()) == 70 * GP
    player.undo()
    assert game_tables() == before


def test_credit_takes_a_save_and_leaves_a_debt(group, gm, player, aldric, sefa):
    hero = killed(group, group.hero("borin", xp=100))
    plea = {"where": "The Virgin", "speaker": sefa.pk}
    assert "speaker" in player.post("resurrect", hero, where="The Virgin").json()["errors"]
    assert "CHA save against 10" in player.get("resurrect", hero, preview=1, **plea).text
    assert "Offer to plead" in player.post("resurrect", hero, faces="6 5", **plea).text
    assert player.post("offer_plea", hero, speaker=sefa.pk).status_code == 422
    assert group.friend.url("offer_plea", hero) in group.friend.get("temple").text
    group.friend.post("offer_plea", hero, speaker=sefa.pk)
    player.post("resurrect", hero, faces="1 2", **plea)
    assert group.loaded(hero).character.dead
    assert means(group, hero) == (50, 100)
    assert "already refused" in player.post("resurrect", hero, faces="6 5", **plea).text
    player.post("resurrect", hero, faces="6 5", where="The Virgin", speaker=aldric.pk)
    owed = Resurrection.objects.get()
    assert (owed.debt, means(group, hero)) == (50 * GP, (0, 0))
    for amount in ("-1", "0", "50.01", "lots"):
        assert (
            "amount" in player.post("repay_debt", owed, purse=aldric.purse_id, amount=amount).json()["errors"]
        )
    player.post("repay_debt", owed, purse=aldric.purse_id, amount="12.5")
    assert "owes 37.5" in player.get("sheet_history", hero).text
    assert means(group, aldric)[0] == 37.5
    assert player.post("forgive_debt", owed).status_code == 403
    gm.post("forgive_debt", owed)
    assert Resurrection.objects.get().debt == 0


def test_an_offer_to_plead_does_not_depend_on_those_who_were_only_listed(group, gm, friend, aldric, sefa):
    hero = killed(group, group.hero("borin", xp=200))
    friend.post("offer_plea", hero, speaker=sefa.pk)
    offered = gm.last_event()
    gm.do(hurt, aldric, 1)
    friend.undo(offered)
    assert not Plea.objects.exists()


def test_without_the_xp_the_gm_awards_some_or_says_farewell(group, gm, player):
    lucky, lost = (killed(group, group.hero("borin", xp=99, gold=100 * GP)) for _ in range(2))
    assert "dead and gone" in player.post("resurrect", lucky, where="The Virgin").text
    assert "Award XP first" in gm.get("temple").text
    gm.post("last_award", lucky, amount="1", reason="A last stand")
    assert player.post("resurrect", lucky, where="The Virgin").status_code == 200
    gm.post("farewell", lost, epitaph="One short.")
    gm.do(award_xp, {lost: 1}, "Too late")
    assert "is dead and gone" in player.post("resurrect", lost, where="The Virgin").text
    assert "One short." in player.get("temple").text


def test_the_gm_keeps_the_temples(group, gm, player):
    details = {"name": "The Spire", "god": "The Spirit"}
    assert player.post("new_temple", **details).status_code == 403
    gm.post("new_temple", **details)
    temple, hero = Temple.objects.get(), killed(group, group.hero("aldric"))
    version = gm.get("edit_temple", temple).context["panel"].form.initial["version"]
    gm.post("edit_temple", temple, **details, place="Khazan", version=version)
    assert "Khazan</bdi>" in player.get("temples").text
    gm.post("archive_temple", temple, on="on")
    assert player.post("resurrect", hero, where=temple.pk).status_code == 422
    gm.post("archive_temple", temple)
    player.post("resurrect", hero, where=temple.pk)
    assert "Aldric is raised at The Spire." in player.reads()
    assert means(group, hero) == (0, 850)
