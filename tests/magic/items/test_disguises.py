import re

from characters.gear.item_list import places
from delvekeep.demo.wonders import LABEL, TRUTH
from magic.items import disguises
from parties.access import party, stash
from rules import tnt
from tests.magic.finds import give, owned


def test_the_truth_is_in_nothing_that_a_player_receives(group, gm, player, aldric, sefa):
    seems = {"seems-ware": LABEL.item, "seems-attribute": "CON", "seems-power": 1}
    truth = {"ware": TRUTH.item, "attribute": "STR", "power": 2}
    assert gm.post("give_unidentified", aldric, **truth, **seems).status_code == 200
    assert gm.post("drop_unidentified", 1, **truth, **{"seems-ware": "-"}).status_code == 200
    gm.undo()
    gm.undo()
    (fake,), (stashed,) = owned(aldric, LABEL.item), stash(party(gm.seat, 1))
    (listed,) = [each for place in places(group.loaded(aldric)) for each in place.items if each.row == fake]
    seen = [player.get(route) for route in ("table", "party", "log")]
    seen += [player.get(route, aldric) for route in ("sheet", "sheet_history", "download_character")]
    seen += [player.get(verb.route, fake) for verb in listed.verbs if not verb.at_once]
    seen += [player.get(route, fake, preview=1, potion=fake.pk) for route in ("sell", "drink_item")]
    seen += [player.post("claim_item", 1, stashed, aldric), player.post("sell", fake), player.get("party")]
    assert not [page.request["PATH_INFO"] for page in seen if page.status_code != 200]
    assert not [
        page.request["PATH_INFO"] for page in seen if re.search("Cursed|2d6\\)", page.content.decode())
    ]
    assert "for 25 GP" in " ".join(player.reads())
    assert TRUTH.label in gm.get("sheet", aldric).content.decode()


def test_a_false_potion_stays_apart_from_real_ones_and_acts_as_what_it_is(group, gm, player, aldric):
    give(gm, aldric, LABEL)
    gm.do(disguises.give_disguised, aldric, TRUTH, LABEL)
    real, stack = owned(aldric, LABEL.item)
    assert [(each.quantity, each.really) for each in (real, stack)] == [(1, ""), (1, TRUTH.label)]
    strength = group.loaded(aldric).view.current("STR").value
    assert player.post("drink_item", stack, potion=stack.pk, faces="6").status_code == 200
    assert 7 <= strength - group.loaded(aldric).view.current("STR").value <= 12
    assert [(each.quantity, each.truth) for each in owned(aldric, LABEL.item)] == [(1, [])]


def test_a_brewer_knows_potions_and_evaluate_knows_all(group, gm, player, aldric):
    brewer = group.hero("sefa", group.friend, edges=(tnt.EdgePick("Brew Potions"),))
    dealer = group.hero("borin", edges=(tnt.EdgePick("Evaluate"),))
    gm.do(disguises.give_disguised, aldric, TRUTH)
    gm.do(disguises.give_disguised, aldric, tnt.Item("Essence Ring", power=4))
    assert player.post("identify_gear", aldric, expert=aldric.pk).status_code == 422
    player.post("identify_gear", aldric, expert=brewer.pk)
    assert owned(aldric, TRUTH.item)
    assert not owned(aldric, "Essence Ring")
    player.post("identify_gear", aldric, expert=dealer.pk)
    assert [ring.power for ring in owned(aldric, "Essence Ring")] == [4]


def test_only_a_gm_disguises_and_reveals(gm, player, aldric):
    assert player.post("give_unidentified", aldric, ware="Dagger").status_code == 403
    gm.do(disguises.give_disguised, aldric, TRUTH)
    (bottle,) = owned(aldric, "Unidentified potion")
    assert player.post("reveal_item", bottle).status_code == 403
    gm.post("reveal_item", bottle)
    assert f"Unidentified potion is really {TRUTH.label}." in player.reads()
