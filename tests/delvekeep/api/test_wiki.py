import pytest

from tests.delvekeep.api.calling import Caller, faults
from world.models import Page
from world.wiki.actions import write_page

INN = "Ale and beds.\n\n:::secret The landlord has the key. :::\n\nA dog sleeps here."


@pytest.fixture
def inn(gm):
    return f"/pages/{gm.do(write_page, title='Inn', body=INN, audience='everyone', players_edit=True).pk}"


def test_a_player_reads_no_secret_and_their_change_keeps_it(gm, player, inn):
    caller = Caller(player)
    read = caller.get(inn).json()
    assert "key" not in str(read)
    assert (read["editable"], read["audience"], read["readers"]) == (True, None, None)
    done = caller.send("patch", inn, {"body": read["body"] + "\n\nIt snores.", "version": read["version"]})
    assert done.json()["page"] == caller.get(inn).json() != read
    assert Caller(gm).get(inn).json()["body"] == INN + "\n\nIt snores."


def test_a_change_to_a_secret_does_not_show_in_a_players_version(gm, player, inn):
    before = Caller(player).get(inn).json()
    gm.do(write_page, Page.objects.get(), body=INN.replace("key", "map"))
    assert Caller(player).get(inn).json() == before


def test_a_clash_is_refused_and_changes_to_different_fields_are_both_kept(gm, player, inn):
    first, second = Caller(gm), Caller(player)
    old, theirs = second.get(inn).json(), first.get(inn).json()
    first.send("patch", inn, {"body": INN + " Fleas.", "version": theirs["version"]})
    for version in (old["version"], "made up"):
        clash = second.send("patch", inn, {"body": "Burnt down.", "version": version})
        assert faults(clash) == (422, ["version"])
    whole = {"body": old["body"], "tags": ["Town"], "version": old["version"]}
    assert second.send("patch", inn, whole).status_code == 200
    assert Page.objects.values_list("body", "tags").get() == (INN + " Fleas.", ["town"])


def test_a_page_is_made_once_for_its_readers_and_listed_only_for_them(group, gm, player, friend, inn):
    caller, parent = Caller(gm), Page.objects.get().pk
    order = {"title": "Cellar", "kind": "place", "parent_id": parent, "body": "Under the [[Inn]]."}
    made = caller.post("/pages", order | {"audience": "chosen", "readers": ["Friend"]}, key="k").json()
    assert made["page"].items() >= (order | {"readers": ["friend"]}).items()
    caller.post("/pages", {"title": "Cellar"})
    assert caller.post("/pages", order, key="k").json() == made
    for person, titles in ((player, ["Inn"]), (friend, ["Cellar", "Inn"]), (gm, ["Cellar", "Cellar", "Inn"])):
        assert [it["title"] for it in Caller(person).get("/pages").json()["items"]] == titles
    assert caller.get("/pages", kind="place").json()["count"] == 1
    cellar = f"/pages/{made['page']['id']}"
    assert Caller(player).get(cellar).status_code == 404
    moved = caller.send("patch", cellar, {"parent_id": None, "version": made["page"]["version"]}).json()
    assert (moved["page"]["parent_id"], moved["page"]["readers"]) == (None, ["friend"])


def test_a_hidden_parent_is_not_named(gm, player):
    plot = gm.do(write_page, title="Plot")
    inside = gm.do(write_page, title="Inn", parent=plot, audience="everyone")
    caller = Caller(player)
    assert caller.get("/pages").json()["items"][0]["parent_id"] is None
    assert caller.get(f"/pages/{inside.pk}").json()["parent_id"] is None
    assert faults(caller.post("/pages", {"title": "Mine", "parent_id": plot.pk})) == (422, ["parent_id"])


def test_what_the_editor_refuses_the_api_refuses(group, player, inn):
    caller = Caller(player)
    version = {"version": caller.get(inn).json()["version"]}
    assert caller.send("patch", inn, version | {"audience": "private"}).status_code == 403
    assert Caller(player, read_only=True).send("patch", inn, version | {"title": "X"}).status_code == 403
    assert Caller(group.spectator).post("/pages", {"title": "X"}).status_code == 403
    for field, value in [
        ("title", " "),
        ("body", "x" * 200_001),
        ("body", ":::secret Mine. :::"),
        ("readers", ["nobody"]),
        ("audience", "gms"),
    ]:
        assert faults(caller.post("/pages", {"title": "X", field: value})) == (422, [field])
    assert Page.objects.values_list("title", "body").get() == ("Inn", INN)
