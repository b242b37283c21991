import html
import re
from urllib.parse import quote, urlsplit

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import resolve

from campaign.book_actions import archive_entry
from campaign.games import games
from characters.advancement.actions import Step, level_up, pick_edge
from characters.advancement.experience import change_xp
from characters.creation.actions import create_random
from characters.gear.ammunition import add_ammunition, spend_ammunition
from characters.models import Character, Draft, Item
from combat.fights.actions import start_fight
from magic.crafting.actions import craft
from parties.shop.actions import buy
from rules import tnt
from rules.tables import tables
from tests.characters.creation.test_creation import FACES, PLACED, take

WIELDED = tnt.Where.WIELDED
INVENTIONS = {
    "weapons": {"name": "Flail/Chain", "kind": "2h", "family": "Chains", "dice": 9, "cost": "12.5"},
    "races": {"name": "Trollkin", "raises": ["STR"], "lowers": ["INT"], "points_per_level": 3},
    "classes": {"name": "Monk", "primary": ["DEX"], "secondary": ["LUC"]},
    "edges": {"name": "Fury", "improves": "combat:", "bonus": 3, "ranks": 2},
    "armour": {"name": "Bark Coat", "hits": 7},
}


def address(gm, route, kind, entry=""):
    return gm.url(route, kind) + f"?entry={quote(entry, safe='')}" * bool(entry)


def send(gm, route, kind, /, entry="", **typed):
    """Opens the form if there is one, and sends it back as shown but for what is typed."""
    url, data = address(gm, route, kind, entry), {}
    if route in ("new_homebrew", "edit_homebrew"):
        shown = {field.name: field.value() for field in gm.client.get(url).context["panel"].form}
        data = {name: value for name, value in shown.items() if value is not False}
    return gm.client.post(url, data | typed, headers={"HX-Request": "true"})


def invent(gm, *kinds_of, **changes):
    for kind in kinds_of:
        response = send(gm, "new_homebrew", kind, **INVENTIONS.get(kind, {}) | changes)
        assert response.status_code == 200, response.content


def browse(person, *start):
    """Opens one address of every page and panel that can be reached, and gives the routes' names."""
    waiting, seen = list(start), set()
    while waiting:
        url = waiting.pop(0)
        name = resolve(urlsplit(url).path).url_name
        if name not in seen or url in start:
            seen.add(name)
            response = person.client.get(url, follow=True)
            assert response.status_code < 500
            # A download is streamed, and may not be text.
            body = response.getvalue().decode(errors="replace")
            links = re.findall(r'(?:href|hx-get)="(/campaigns/\d[^"]*)"', body)
            waiting += [link for link in map(html.unescape, links) if link not in start]
    return seen


def test_each_game_has_its_own_kinds_and_players_have_none(group, pool_group):
    assert "Melee weapons" in group.gm.get("homebrew").text
    assert "Melee weapons" not in pool_group.gm.get("homebrew").text
    assert group.gm.get("homebrew_kind", "skills").status_code == 404
    assert group.player.get("homebrew").status_code == 403
    assert group.player.post("new_homebrew", "gear", name="Gold Mine").status_code == 403


@pytest.mark.parametrize(
    "kind",
    [each for game in games().values() for each in game.homebrew_kinds if each.form],
    ids=lambda kind: kind.key,
)
def test_a_printed_entry_is_adapted_in_one_field_reset_and_copied(group, pool_group, kind):
    gm = (group if kind in games()["tnt"].homebrew_kinds else pool_group).gm
    printed = kind.rows(gm.seat)[-1].entry

    def now(name):
        return tables(gm.seat.book)[kind.table][name]

    assert send(gm, "edit_homebrew", kind.key, printed.name, description="<b>Ours</b>").status_code == 200
    assert vars(now(printed.name)) == vars(printed) | {"description": "<b>Ours</b>"}
    assert "&lt;b&gt;Ours" in gm.get("homebrew_kind", kind.key).text
    assert f"{printed.name} · adapted" in html.unescape(gm.get("homebrew").text)
    send(gm, "remove_homebrew", kind.key, printed.name)
    assert now(printed.name) == printed
    if kind.form.blank:
        assert send(gm, "new_homebrew", kind.key, printed.name).status_code == 200
        assert now(f"{printed.name} (copy)").description == printed.description


@pytest.mark.parametrize(
    ("kind", "typed"),
    [
        ("weapons", {"name": "dagger"}),
        ("weapons", {"name": "--"}),
        ("weapons", {"dice": "101"}),
        ("armour", {"cost": "-1"}),
        ("races", {"lowers": []}),
        ("classes", {"secondary": ["DEX"]}),
        ("edges", {"ranks": "0"}),
    ],
)
def test_a_bad_entry_is_refused_beside_its_field(gm, kind, typed):
    assert send(gm, "new_homebrew", kind, **INVENTIONS[kind] | typed).json()["errors"].keys() == typed.keys()


def make_trollkin(player):
    player.post("new_character", faces=FACES)
    draft = Draft.objects.get()
    take(player, draft, "class", character_class="Monk")
    take(player, draft, "assign", **PLACED)
    take(player, draft, "race", race="Trollkin", faces="2 5")
    take(player, draft, "race-roll", raised="STR", lowered="INT")
    take(player, draft, "weapons", arms="two-handed", **{"two-handed-1": "Flail/Chain"})
    return draft


def test_a_homebrew_character_is_made_levels_up_fights_and_travels_in_a_file(group, gm, player):
    invent(gm, *INVENTIONS)
    take(player, make_trollkin(player), "name", name="Ugg")
    ugg = Character.objects.get()
    gm.do(level_up, ugg, [Step(2, ("CON",) * 3)], overrule="A head start")
    gm.do(pick_edge, ugg, "Weapon Specialisation", "Chains", overrule="A gift")
    player.do(buy, ugg, tnt.Item("Bark Coat", tnt.Where.WORN))
    now = group.loaded(ugg)
    assert now.hero.attributes == PLACED | {"STR": 23, "INT": 7, "DEX": 17, "LUC": 13, "CON": 16}
    assert (now.view.melee.dice.value, now.view.armour.value) == (9, 7)
    assert "Flail/Chain" in player.get("shop").text

    fight = gm.do(start_fight, [ugg], "Orc 40")
    chance = gm.get("fight_forecast", fight).context["report"].outcome.win
    send(gm, "edit_homebrew", "weapons", "Flail/Chain", dice=1)
    assert gm.get("fight_forecast", fight).context["report"].outcome.win < chance

    file = SimpleUploadedFile("ugg.json", player.get("download_character", ugg).content)
    assert player.post("upload_character", file=file).status_code == 200
    assert group.loaded(Character.objects.latest("pk")).view.melee == group.loaded(ugg).view.melee


def test_a_smith_forges_a_homebrew_weapon(group, gm):
    invent(gm, "weapons")
    smith = group.hero("borin", edges=(tnt.EdgePick("Smithing"),), xp=100_000)
    assert "Flail/Chain" in gm.get("craft", smith).text
    assert gm.do(craft, smith, tnt.Item("Flail/Chain")).materials == 6_25


@pytest.mark.parametrize(
    ("improves", "choice", "number"),
    [
        ("combat:", "", lambda sheet: sheet.melee.adds),
        ("weapon:family", "unarmed", lambda sheet: sheet.melee.adds),
        ("armour:", "", lambda sheet: sheet.armour),
        ("CON:", "", lambda sheet: sheet.health),
    ],
)
def test_each_rank_of_an_edge_adds_its_bonus_and_is_explained(group, gm, improves, choice, number):
    invent(gm, "edges", improves=improves)
    hero = group.hero("borin", items=(), edges=(tnt.EdgePick("Weapon Specialisation", 1, "unarmed"),))
    before = number(group.loaded(hero).view)
    for _ in range(2):
        gm.do(pick_edge, hero, "Fury", choice, overrule="A gift")
    after = number(group.loaded(hero).view)
    assert after.value == before.value + 6
    assert any("Fury" in line.source for line in after.lines)


def test_what_is_in_use_is_archived_and_the_rest_is_deleted(group, gm):
    invent(gm, "weapons", "armour")
    owner = group.hero("borin", items=(tnt.Item("Flail/Chain", WIELDED),))
    send(gm, "remove_homebrew", "armour", "Bark Coat")
    send(gm, "remove_homebrew", "weapons", "Flail/Chain")
    items = gm.seat.book.items
    assert "Bark Coat" not in items and [each.name for each in items.archived] == ["Flail/Chain"]
    assert group.loaded(owner).view.melee.dice.value == 9
    assert send(gm, "remove_homebrew", "weapons", "Flail/Chain").status_code == 422
    assert "no longer sold" in group.player.post("buy", owner, ware="Flail/Chain", quantity=1).text


def test_a_new_name_reaches_every_sheet(group, gm):
    invent(gm, *INVENTIONS)
    edges = (tnt.EdgePick("Fury"), tnt.EdgePick("Armour Specialisation", 1, "Bark Coat"))
    items = (tnt.Item("Bark Coat", tnt.Where.WORN), tnt.Item("Bark Coat", loot=True))
    owner = group.hero("borin", race="Trollkin", character_class="Monk", edges=edges, items=items)
    for kind, name in {"races": "Ogre", "classes": "Friar", "edges": "Rage", "armour": "Oak"}.items():
        assert send(gm, "edit_homebrew", kind, INVENTIONS[kind]["name"], name=name).status_code == 200
    now = group.loaded(owner)
    assert (now.hero.race, now.hero.character_class, now.hero.edges[0].edge) == ("Ogre", "Friar", "Rage")
    assert ([item.item for item in now.hero.items], now.view.armour.value) == (["Oak", "Bark Coat"], 12)


def test_a_pool_skill_is_added_to_its_group_and_a_printed_one_hidden(pool_group):
    gm = pool_group.gm
    groups = gm.seat.book.groups
    title, (first, *others) = next(iter(groups.items()))
    invent(gm, "skills", name="Falconry", group=title.upper())
    send(gm, "hide_homebrew", "skills", first.name, on="on")
    assert [each.name for each in gm.seat.book.groups[title]] == [
        *(each.name for each in others),
        "Falconry",
    ]


def test_play_goes_on_with_all_that_can_be_hidden_hidden(group, gm, player):
    invent(gm, "races", "classes", "weapons")
    archer = group.hero("borin", xp=5000, items=(tnt.Item("Arrows", quantity=5), tnt.Item("Dagger", WIELDED)))

    def hide(act):
        for table in ("races", "classes", "edges", "items"):
            for name in tables(tnt.standard_book())[table].names:
                archive_entry(act, table, name, True)

    def shoot(act, who):
        assert spend_ammunition(act, who, "arrows", 5) == 0
        add_ammunition(act, who, "arrows", 2)
        act.say("fight", "Arrows fly.")

    gm.do(change_xp, archer, 5000, "Deeds")
    gm.do(hide)
    gm.do(shoot, archer)
    assert Item.objects.get(name="Arrows").quantity == 2
    for route in ("hide_homebrew", "remove_homebrew"):
        assert "at least one race" in send(gm, route, "races", "Trollkin", on="on").text
    made = player.do(create_random)
    assert (made.race, made.character_class) == ("Trollkin", "Monk")
    assert player.do(create_random, character_class="Wizard").character_class == "Wizard"
    take(player, make_trollkin(player), "name", name="Ugg")
    assert {"shop", "level_up", "pick_edge"} <= browse(gm, archer.get_absolute_url())


def test_pages_and_drafts_outlive_the_undoing_of_what_they_name(group, gm, player):
    events = []
    for kind in INVENTIONS:
        invent(gm, kind)
        events.append(gm.last_event())
    values = {"race": "Trollkin", "character_class": "Monk", "edges": (tnt.EdgePick("Fury"),), "xp": 5000}
    orphan = group.hero("borin", items=(tnt.Item("Flail/Chain", WIELDED),), **values)
    gm.do(change_xp, orphan, 5000, "Deeds")
    draft = make_trollkin(player)
    fight = gm.do(start_fight, [orphan], "Orc 20")
    for event in reversed(events):
        gm.undo(event)
        assert player.client.get(draft.get_absolute_url(), follow=True).status_code == 200
    assert player.get("draft", draft).url == player.url("draft_step", draft, "class")
    take(player, draft, "roll")
    assert "Trollkin is not in the rules" in player.client.get(orphan.get_absolute_url()).text
    seen = browse(gm, orphan.get_absolute_url(), gm.url("fight_forecast", fight))
    assert {"shop", "table", "party", "level_up"} <= seen
