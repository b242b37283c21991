import pytest

from table.scenes.actions import open_scene
from table.story import paging
from tests.delvekeep.api.calling import Caller, faults
from tests.heavy import add_events, line


def told(caller, **query):
    beats = caller.get("/story", **query).json()["items"]
    return [(each["speaker"], each["text"]) for beat in beats for each in beat["lines"]]


def test_each_reads_of_the_story_what_was_said_to_them(group, gm, player, friend, aldric):
    caller, master = Caller(player), Caller(gm)
    spoken = {"text": "**Halt!**", "character_id": aldric.pk}
    for _ in range(2):
        assert caller.post("/posts", spoken, key="k").json()["event"]["lines"][0]["speaker"] == "Aldric"
    caller.post("/posts", {"text": "Psst.", "to": "GM"})
    master.post("/posts", {"text": "Rain. :::secret Acid. :::", "narrate": True})
    master.post("/posts", {"text": "Who goes?", "name": "Guard"})
    public = [("Aldric", "Halt!"), ("", "Rain."), ("Guard", "Who goes?")]
    assert told(Caller(friend, read_only=True)) == public
    assert set(told(master)) - set(public) == {("", "To gm: Psst."), ("", "Acid.")}
    assert caller.get("/story").json()["items"][0]["lines"][0]["markdown"] == "**Halt!**"


def test_nobody_speaks_in_a_voice_that_is_not_theirs(player, aldric, sefa):
    caller = Caller(player)
    for more in ({"character_id": sefa.pk}, {"name": "Guard"}, {"narrate": True}, {"ask": True}):
        assert caller.post("/posts", {"text": "Hm.", **more}).status_code == 403
    for field, value in (("to", "nobody"), ("scene", 1), ("text", " "), ("text", "x" * 20_001)):
        assert faults(caller.post("/posts", {"text": "Hm.", field: value})) == (422, [field])
    assert Caller(player, read_only=True).post("/posts", {"text": "Hm."}).status_code == 403
    assert told(caller) == []


def test_only_its_author_edits_or_deletes_a_post_and_its_dice_stay(gm, player):
    caller = Caller(player)
    made = caller.post("/posts", {"text": "I leap. [[/r 2d6]]"}).json()["event"]
    post = f"/posts/{made['number']}"
    read = caller.get(post).json()
    change = {"version": read["version"], "text": read["text"].replace("leap", "dive")}
    assert Caller(gm).send("patch", post, change).status_code == 403
    assert Caller(gm).send("delete", post, "").status_code == 403
    assert Caller(player, read_only=True).send("delete", post, "").status_code == 403
    assert faults(caller.send("patch", post, change | {"text": "I win. [[/r 9d6]]"})) == (422, ["text"])
    edited = caller.send("patch", post, change, key="k").json()["event"]
    assert "dive" in edited["lines"][0]["text"]
    assert faults(caller.send("patch", post, change)) == (422, ["version"])
    gone = caller.send("delete", post, "", key="k").json()["event"]
    assert "dive" not in str(gone)
    assert gone["lines"][1:] + gone["details"] == made["lines"][1:] + made["details"] != []
    assert caller.get("/story").json()["items"][0]["lines"][0]["deleted"]


def test_a_gms_edit_keeps_the_secret_that_it_does_not_name(gm):
    caller = Caller(gm)
    made = caller.post("/posts", {"text": "Rain. :::secret Acid. :::", "narrate": True}).json()
    post = f"/posts/{made['event']['number']}"
    caller.send("patch", post, {"version": caller.get(post).json()["version"], "text": "Hail."})
    assert told(caller) == [("", "Hail."), ("", "Acid.")]


def test_a_post_in_a_side_scene_stays_there(gm, player, friend):
    gm.do(open_scene, "The cellar", [player.seat.membership])
    caller, other = Caller(player), Caller(friend)
    (scene,) = caller.get("/scenes").json()["items"]
    caller.post("/posts", {"text": "Dark.", "scene": scene["number"]})
    assert told(caller, scene=scene["number"])[-1] == ("", "Dark.")
    assert (told(other), other.get("/scenes").json()["items"]) == ([], [])
    assert other.get("/story", scene=scene["number"]).status_code == 404


@pytest.mark.parametrize("backwards", [False, True])
def test_the_story_comes_in_pages_with_nothing_lost_or_doubled(gm, backwards):
    said = [str(number) for number in range(2 * paging.PAGE + 3)]
    add_events(gm, ([line(text)] for text in said))
    caller, found, query = Caller(gm), [], {} if backwards else {"after": 0}
    for last in (False, False, True):
        page = caller.get("/story", **query).json()
        texts = [beat["lines"][0]["text"] for beat in page["items"]]
        found = texts + found if backwards else found + texts
        query = {"before": page["before"]} if backwards else {"after": page["after"]}
        assert bool(page["before"] if backwards else page["more"]) != last
    assert found == said
