import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from adventures.loading import load
from adventures.models import Adventure, Prompt, RandomTable
from rules.errors import RuleError
from tests.adventures.delving import accepted, prepared, prompt, refusal

FINDS = "2d6 Result\n2-6 Dust\n7 A purse {loot 5 GP}\n8-12 A trap {hram 1d6}"
CAVE = """# Cave

## Mouth
{table wanderers} {save DEX 10 else table [[Wanderers]]} See [[Wanderers|who comes]]. A table Wanderers use.

## Table: Wanderers
1-6 Rats

## Table: Nest
1-6 Eggs, and {table Wanderers}
"""


def added(gm, name, text, adventure=None):
    route = ("add_adventure_table", adventure) if adventure else ("add_random_table",)
    accepted(gm.post(*route, name=name, text=text))
    return RandomTable.objects.latest("pk")


def version_of(gm, table):
    return gm.get("edit_random_table", table).context["panel"].form.initial["version"]


def edit(gm, table, **changes):
    table.refresh_from_db()
    fields = {"name": table.name, "text": table.text, "version": version_of(gm, table), **changes}
    return gm.post("edit_random_table", table, **fields)


def text_of(response):
    return accepted(response).content.decode()


def now(adventure):
    return load(Adventure.objects.get(pk=adventure.pk))


def test_a_table_shows_each_chance_its_cues_and_what_is_broken(gm):
    page = text_of(gm.get("random_table", added(gm, "Finds", FINDS)))
    assert "41.7%" in page and "5 in 12" in page and "1 in 6" in page
    assert gm.url("do_cue") in page and "Loot 5 GP" in page
    assert "Cannot be done" in page and "Did you mean" in page
    assert "2d6, 3 rows" in text_of(gm.get("random_tables"))


@pytest.mark.parametrize("game", ["group", "pool_group"])
def test_one_click_rolls_and_offers_the_rows_cues_to_the_gm_alone(request, game):
    group = request.getfixturevalue(game)
    table = added(group.gm, "Finds", "2-6 Dust\n7-12 A slow search {time 10 minutes}")
    accepted(group.gm.post("roll_random_table", table, faces="3,4"))
    assert group.gm.url("row_cue", prompt("row")) in text_of(group.gm.get("random_table", table))
    assert "slow search" in " ".join(group.gm.reads())
    assert "slow search" not in " ".join(group.player.reads()) + text_of(group.player.get("table"))


def test_rolling_again_replaces_the_last_result(gm):
    table = added(gm, "Finds", FINDS)
    for faces in ("3,4", "6,6"):
        accepted(gm.post("roll_random_table", table, faces=faces))
    assert [each.text for each in Prompt.objects.all()] == ["A trap {hram 1d6}"]
    gm.undo()
    assert [each.text for each in Prompt.objects.all()] == ["A purse {loot 5 GP}"]


def test_an_adventures_table_rolls_on_its_neighbours_with_no_party_inside(gm):
    cave = prepared(gm, CAVE)
    nest, wanderers = (cave.tables.get(name=name) for name in ("Nest", "Wanderers"))
    accepted(gm.post("roll_random_table", nest))
    assert prompt("row").text == "Eggs, and Rats"
    assert gm.url("roll_random_table", wanderers) in text_of(gm.get("random_table", nest))
    assert gm.url("random_table", nest) in text_of(gm.get("adventure", cave))


def test_a_table_with_no_name_takes_its_title(gm):
    assert added(gm, "", "## Pocket finds (d4)\r\n1-4 Lint").name == "Pocket finds"
    assert "blank" in refusal(gm.post("add_random_table", name="", text="1-4 Lint"))


def test_a_gap_is_refused_beside_the_rows_and_nothing_is_written(gm):
    response = gm.post("add_random_table", name="Finds", text="1-2 Dust\n4-6 Gold")
    assert "no row has 3" in response.json()["errors"]["text"][0]
    assert not RandomTable.objects.exists()


def test_a_name_is_taken_only_in_its_own_scope(gm):
    cave = prepared(gm, CAVE)
    added(gm, "Nest", "Twigs")
    assert "has that name" in refusal(gm.post("add_random_table", name="the nest", text="Twigs"))
    assert "has that name" in refusal(gm.post("add_adventure_table", cave, name="NEST", text="Twigs"))


def test_undo_never_gives_two_tables_one_name(gm):
    accepted(gm.post("delete_random_table", added(gm, "Finds", FINDS)))
    deletion = gm.last_event()
    added(gm, "Finds", "Lint")
    with pytest.raises(RuleError):
        gm.undo(deletion)


@pytest.mark.parametrize("back", ["{table Finds}", "[[finds]]", "{if lever then table [[Finds]]}"])
def test_a_loop_is_refused_with_its_tables_named(gm, back):
    added(gm, "Finds", "Dust\n{table Gems}")
    response = gm.post("add_random_table", name="Gems", text=f"A ruby\n{back}")
    assert '"Gems" → "Finds" → "Gems"' in refusal(response)
    assert "rolls on itself" in refusal(edit(gm, RandomTable.objects.get(), text=f"Dust\n{back}"))


def test_a_loop_through_an_adventures_table_or_made_by_a_new_name_is_refused(gm):
    added(gm, "Hoard", "{table Gems}", prepared(gm, CAVE))
    assert "loop" in refusal(gm.post("add_random_table", name="Gems", text="{table Hoard}"))
    assert "loop" in refusal(edit(gm, added(gm, "Stones", "{table Hoard}"), name="Gems"))


def test_an_adventure_sees_each_change_to_its_tables(gm):
    cave = prepared(gm, CAVE)
    table = added(gm, "Finds", FINDS, cave)
    assert now(cave).table("Finds").text == FINDS
    accepted(edit(gm, table, text="Lint"))
    assert now(cave).table("Finds").text == "Lint"
    accepted(gm.post("delete_random_table", table))
    assert now(cave).table("Finds") is None
    gm.undo()
    assert now(cave).table("Finds").text == "Lint"


def test_cues_links_and_the_wandering_check_follow_a_new_name(gm):
    cave = prepared(gm, CAVE)
    before = now(cave)
    accepted(edit(gm, cave.tables.get(name="Wanderers"), name="Vermin", text="Bats"))
    after = now(cave)
    assert after.places[0].text == (
        "{table Vermin} {save DEX 10 else table [[Vermin]]} See [[Vermin|who comes]]. A table Wanderers use."
    )
    assert [each.text for each in after.tables] == ["Bats", "1-6 Eggs, and {table Vermin}"]
    assert after.wandering_table == "Vermin"
    gm.undo()
    assert now(cave) == before


def test_the_campaigns_tables_follow_a_new_name_too(gm):
    gems, finds = added(gm, "Gems", "A ruby"), added(gm, "Finds", "{table gems}")
    accepted(edit(gm, gems, name="Now and then"))
    accepted(gm.post("roll_random_table", finds))
    assert prompt("row").text == "A ruby"


def test_an_edit_never_overwrites_another_unseen(gm):
    table = added(gm, "Finds", FINDS)
    stale = version_of(gm, table)
    accepted(edit(gm, table, text="Lint"))
    assert "Someone changed this" in refusal(edit(gm, table, text="Fluff", version=stale))


def test_a_table_that_came_unreadable_is_marked_with_its_cause(gm):
    cave = prepared(gm, f"{CAVE}\n## Table: Torn\n1-2 <b>Dust</b>\n4-6 Gold")
    torn = cave.tables.get(name="Torn")
    for page in (gm.get("random_table", torn), gm.get("random_tables"), gm.get("adventure", cave)):
        assert "no row has 3" in text_of(page) and "<b>Dust" not in text_of(page)
    assert "no row has 3" in refusal(gm.post("roll_random_table", torn))


def test_the_preview_shows_how_text_or_a_file_is_read_and_writes_nothing(gm):
    assert "3 rows, rolled on 2d6" in text_of(gm.post("preview_random_table", text=FINDS))
    assert "overlap" in text_of(gm.post("preview_random_table", text="1-3 Dust\n3-6 Gold"))
    upload = SimpleUploadedFile("cave_finds.csv", "1-6;Poussière".encode("utf-16"))
    page = text_of(gm.post("preview_random_table", file=upload))
    assert 'data-name="Cave finds" data-text="1-6;Poussière"' in page
    assert "is empty" in text_of(gm.post("preview_random_table", file=SimpleUploadedFile("a.txt", b" \n")))
    assert not RandomTable.objects.exists()


def test_players_get_nothing(gm, player):
    table = added(gm, "Finds", FINDS)
    for route in ("random_table", "edit_random_table"):
        assert player.get(route, table).status_code == 403
    for route in ("edit_random_table", "delete_random_table", "roll_random_table"):
        assert player.post(route, table).status_code == 403
    assert player.get("random_tables").status_code == 403
    assert player.post("preview_random_table", text=FINDS).status_code == 403


def test_more_rows_with_links_cost_no_more_queries(gm):
    few, many = (
        added(gm, f"{it} rows", "\n".join(f"See [[Page {at}]]" for at in range(it))) for it in (2, 40)
    )
    assert gm.queries("random_table", many) == gm.queries("random_table", few)


def test_one_rows_markdown_never_swallows_the_next(gm):
    rows = gm.get("random_table", added(gm, "Finds", "1. ~~~ Dust\n2. Gold {xp 5}")).context["shown"].rows
    assert "Gold" not in rows[0].markup and "5 experience" in rows[1].markup


ROAD = "# Road\n\nPace: 10 minutes a move, 10 a search; wandering every 30, 1 in 6, on [[Wanderers]].\n\n"
ROAD += "## Ford\n{table Wanderers} [[Wanderers]]\n\n## Table: Nest\n1-6 Eggs, and [[Wanderers]]\n"


def test_adventures_follow_a_campaigns_table_to_its_new_name_unless_they_have_their_own(gm):
    table, road, cave = added(gm, "Wanderers", "1-6 Bats"), prepared(gm, ROAD), prepared(gm, CAVE)
    before = load(cave)
    accepted(edit(gm, table, name="Prowlers"))
    now = load(Adventure.objects.get(pk=road.pk))
    assert (now.places[0].text, now.pace.table) == ("{table Prowlers} [[Prowlers]]", "Prowlers")
    assert now.tables[0].text == "1-6 Eggs, and [[Prowlers]]"
    assert load(Adventure.objects.get(pk=cave.pk)) == before


def test_a_campaigns_table_cannot_take_a_name_that_would_hide_it_from_its_cues(gm):
    table, _ = added(gm, "Wanderers", "1-6 Bats"), prepared(gm, ROAD)
    assert "has one of its own" in refusal(edit(gm, table, name="Nest"))
    assert RandomTable.objects.get(pk=table.pk).name == "Wanderers"
