import pytest

from characters.models import Character
from combat.fights.actions import add_foes, start_fight
from combat.fights.endings import end_fight, put_away
from tests.delvekeep.api.calling import Caller, faults


def test_a_sheet_gives_each_number_with_its_working(group, aldric):
    sheet = Caller(group.spectator).get(f"/characters/{aldric.pk}").json()
    adds = sheet["tnt"]["melee"]["adds"]
    assert adds["value"] == group.loaded(aldric).view.melee.adds.value
    assert adds["value"] == sum(term["amount"] for term in adds["working"] if term["applied"])


def test_a_sheet_says_who_they_are_and_names_their_gear_in_full(group, gm, aldric):
    def write(act):
        act.say("edit", "A past.")
        row = Character.objects.get()
        row.backstory, row.order = "Born at sea.", "The Grey"
        row.save()

    gm.do(write)
    sheet = Caller(group.friend).get(f"/characters/{aldric.pk}").json()
    hero, sword = sheet["tnt"]["hero"], sheet["items"][0]
    assert (sheet["player"], sheet["backstory"]) == ("player", "Born at sea.")
    assert (hero["god"], hero["order"]) == (aldric.god, "The Grey")
    assert [it["name"] for it in hero["edges"]] == [it["edge"] for it in aldric.edges] != []
    assert (sword["name"], sword["label"]) == ("Long Sword", "Long Sword +1")


def test_earlier_fights_can_be_read_without_those_who_stayed_hidden(group, gm, player, aldric, pool_group):
    caller = Caller(player)
    assert caller.get("/fights/latest").status_code == 404
    first = gm.do(start_fight, [aldric], "Orc 20")
    gm.do(add_foes, first, "Lurker 20", "hidden")
    gm.do(end_fight, first)
    gm.do(put_away, first)
    assert caller.get("/fights/latest").json()["id"] == first.pk
    second = gm.do(start_fight, [aldric], "Rat 1")
    assert caller.get("/fights").json()["items"] == [
        {"id": first.pk, "state": "ended", "round": 0},
        {"id": second.pk, "state": "under_way", "round": 1},
    ]
    assert caller.get(f"/fights/{second.pk}").json() == caller.get("/fights/latest").json()
    for person, names in ((player, ["Aldric", "Orc"]), (gm, ["Aldric", "Orc", "Lurker"])):
        (melee,) = Caller(person).get(f"/fights/{first.pk}").json()["melees"]
        assert [it["name"] for it in melee["fighters"]] == names
    assert Caller(pool_group.gm).get(f"/fights/{first.pk}").status_code == 404


def test_harm_keeps_its_reason_and_gold_may_be_a_number(group, gm, aldric):
    caller, order = Caller(gm), {"character_ids": [aldric.pk], "reason": "A trap"}
    assert "A trap" in caller.post("/harm", order | {"points": 1}).text
    for gold in (10, "2.5"):
        caller.post("/award", order | {"gold": gold})
    assert group.loaded(aldric).character.purse.gold == aldric.purse.gold + 12_50


def test_a_creature_known_by_name_is_listed_but_has_no_sheet(group, player):
    orc, caller = group.creature(), Caller(player)
    assert [(it["name"], it["readable"]) for it in caller.get("/characters").json()["items"]] == [
        ("Orc", False)
    ]
    assert caller.get(f"/characters/{orc.pk}").status_code == 404
    assert Caller(group.gm).get(f"/characters/{orc.pk}").json()["tnt"]["monster_rating"] == 20


def test_lists_and_the_log_come_in_pages(gm, aldric, borin):
    caller = Caller(gm)
    page = caller.get("/characters", limit=1, offset=1).json()
    assert (page["count"], [it["id"] for it in page["items"]]) == (2, [borin.pk])
    for _ in range(40):
        caller.post("/roll", {"expression": "1d6"})
    first = caller.get("/log").json()
    second = caller.get("/log", before=first["before"]).json()
    assert second["items"][0]["number"] == first["items"][-1]["number"] - 1
    assert second["before"] is None


def test_harm_with_a_repeated_key_lands_once_and_heals_away(group, gm):
    aldric = group.hero("aldric", lost={})
    caller, order = Caller(gm), {"character_ids": [aldric.pk], "points": 3}
    first, again = (caller.post("/harm", order, key="blow") for _ in range(2))
    assert first.json() == again.json()
    assert group.loaded(aldric).character.lost["CON"] == 3
    caller.post("/heal", order | {"points": 2}, key="blow")
    assert group.loaded(aldric).character.lost["CON"] == 1


def test_a_player_saves_with_real_dice_for_their_own_character_only(player, friend, aldric):
    path, order = f"/characters/{aldric.pk}/save", {"attribute": "DEX", "target": 10, "faces": [5, 4]}
    event = Caller(player).post(path, order).json()["event"]
    assert [die["value"] for die in event["lines"][0]["throws"][0]["dice"]] == [5, 4]
    assert Caller(friend).post(path, order).status_code == 403


def test_a_cast_costs_essence(group, player, friend):
    scores = {"STR": 10, "DEX": 14, "CON": 12, "INT": 16, "LUC": 10, "CHA": 10, "ESS": 20}
    wizard = group.hero("borin", friend, character_class="Wizard", attributes=scores, items=())
    caller, path = Caller(friend), f"/characters/{wizard.pk}"
    costs = {it["name"]: it["cost"]["value"] for it in caller.get(path).json()["tnt"]["powers"]}
    order = {"power": "Magic Missile", "target_ids": [group.creature().pk]}
    assert Caller(player).post(path + "/cast", order).status_code == 403
    assert faults(caller.post(path + "/cast", {"power": "Nonsense"})) == (422, ["power"])
    assert caller.post(path + "/cast", order).status_code == 200
    assert group.loaded(wizard).character.lost["ESS"] == costs["Magic Missile"]


def test_only_a_gm_harms_heals_and_awards(group, gm, player, aldric):
    who = {"character_ids": [aldric.pk]}
    award = who | {"xp": 50, "reason": "A riddle"}
    for path, order in (("/harm", who | {"points": 1}), ("/heal", who | {"points": 1}), ("/award", award)):
        assert Caller(player).post(path, order).status_code == 403
    assert Caller(gm).post("/award", award).status_code == 200
    assert group.loaded(aldric).character.xp == aldric.xp + 50


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("{", (400, ["body"])),
        ('{"points": ' + "9" * 5000 + "}", (400, ["body"])),
        ({"character_ids": [10**30], "points": 1}, (422, ["character_ids"])),
        ({"character_ids": [999], "points": 1}, (422, ["character_ids"])),
        ({"character_ids": [], "points": 1, "reason": "a\0"}, (422, ["reason"])),
        ({"character_ids": [], "points": 1, "reason": "\ud800"}, (422, ["reason"])),
        ({"character_ids": [], "points": 1, "armor": "all"}, (422, ["armor"])),
    ],
    ids=["malformed", "endless", "huge", "unknown", "nul", "surrogate", "misspelt"],
)
def test_a_bad_body_is_refused_by_its_field(gm, body, expected):
    assert faults(Caller(gm).post("/harm", body)) == expected


def test_a_bad_address_is_refused_in_json(gm):
    caller = Caller(gm)
    assert faults(caller.get("/roll")) == (405, [None])
    assert faults(caller.get("/nothing")) == (404, [None])
    assert faults(caller.get(f"/characters/{10**30}")) == (404, [None])
    assert faults(caller.get("/characters", limit=10**30)) == (422, ["limit"])
    assert faults(caller.get("/log", before="\0")) == (400, ["before"])
