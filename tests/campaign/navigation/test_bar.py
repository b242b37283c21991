import pytest
from django.urls import URLResolver, get_resolver

from campaign.games import games
from campaign.navigation.bar import bar_for, holder, tabs_of
from campaign.navigation.sections import Who
from characters.roster.actions import lend
from characters.saves import actions as saves

INSIDE = "campaigns/<int:campaign_id>/"
# The search is reached from every page, and a run with no GM has a bar of its own.
IN_NO_PLACE = ("search/", "solo/")


def bar(person, route, *ids):
    return bar_for(person.seat, person.url(route, *ids))


def labels(links):
    return [link.label for link in links]


def current(links):
    return [(link.label, link.current) for link in links if link.current != "false"]


def pages(resolver, game, start=""):
    for entry in resolver.url_patterns:
        if not isinstance(entry, URLResolver):
            if is_page(entry.callback):
                yield f"{start}{entry.pattern}".removeprefix(INSIDE)
        elif entry.default_kwargs.get("only_in", game) == game:
            yield from pages(entry, game, f"{start}{entry.pattern}")


def is_page(view):
    made_by = getattr(getattr(view, "__code__", None), "co_qualname", "")
    return made_by.startswith("page.<locals>") or (hasattr(view, "__wrapped__") and is_page(view.__wrapped__))


@pytest.mark.parametrize("game", games())
def test_every_page_belongs_to_a_place(game):
    tabs, found = tabs_of(games()[game], frozenset(Who)), list(pages(get_resolver(), game))
    assert "world/maps/<int:map_id>/" in found
    assert [at for at in found if not holder(tabs, at) and not at.startswith(IN_NO_PLACE)] == []


@pytest.mark.parametrize("cast", ["group", "pool_group"])
def test_each_role_has_six_places_and_every_tab_opens_for_it(request, guarded, cast):
    group, shared = request.getfixturevalue(cast), ["Home", "Table", "Story", "Party", "World"]
    for person, last, beside in [
        (group.gm, "Prepare", "Rules"),
        (group.player, "Rules", "My sheet"),
        (group.spectator, "Rules", None),
    ]:
        drawn = bar(person, "table")
        assert labels(drawn.sections) == [*shared, last] and drawn.tabs == []
        assert (drawn.beside and drawn.beside.label) == beside
    for place in bar(group.spectator, "table").sections:
        for tab in bar_for(group.spectator.seat, place.url).tabs:
            assert group.spectator.client.get(tab.url).status_code == 200, tab


def test_a_deep_page_marks_its_place_and_the_nearest_tab(gm, aldric):
    sheet, homebrew, rules = bar(gm, "sheet", aldric), bar(gm, "homebrew"), bar(gm, "house_rules")
    assert current(sheet.sections + sheet.tabs) == [("Party", "true"), ("Characters", "true")]
    assert current(homebrew.sections + homebrew.tabs) == [("Prepare", "true"), ("Homebrew", "page")]
    assert current([*rules.sections, rules.beside]) == [("Rules", "true")]
    assert current(bar(gm, "search").sections) == []


def test_the_bar_makes_no_query(player, django_assert_num_queries):
    seat = player.seat
    with django_assert_num_queries(0):
        assert bar_for(seat, player.url("wiki")).title == "World"


def test_my_sheet_is_ones_own_before_a_loan_and_with_none_the_page_that_makes_one(group, aldric):
    assert group.friend.get("own_sheet").url == group.friend.url("characters")
    group.gm.do(lend, aldric, group.friend.user.pk)
    assert group.friend.get("own_sheet").url == aldric.get_absolute_url()
    own = group.hero("borin", group.friend)
    assert group.friend.get("own_sheet").url == own.get_absolute_url()


def test_the_mark_is_on_home_only_when_nothing_that_waits_is_at_the_table(group):
    def marked():
        return labels(each for each in bar(group.player, "wiki").sections if each.marked)

    def earn(act, hero):
        hero.xp += 100_000
        hero.save()
        act.say("xp", "A level is earned.", hero)

    group.gm.do(earn, hero := group.hero("aldric"))
    assert marked() == ["Home"]
    group.gm.do(saves.ask, [hero], saves.SaveRequest("DEX", 10))
    assert marked() == ["Table"]
