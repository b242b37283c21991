"""Mentions, and a GM's "What do you do?"."""

from campaign.awaited.marks import note_seen
from table.posts.mentions import MOST_EACH
from tests.table.posts.posting import drawn, edit, refused, say, waits


def test_a_mention_waits_for_a_person_or_a_characters_player_until_it_is_read(group, gm, player, friend):
    group.hero("aldric", name="Old Tom")
    for typed in ("@PLAYER, look", "Hello @old tom.", "(@Old)"):
        event = say(friend, typed)
        [wait] = waits(player, "mention")
        assert (wait.text, wait.url) == ("friend mentioned you", f"{player.url('story')}?at={event.number}")
        assert 'class="mention"' in drawn(gm, event)
        note_seen(player.seat, event.number, read=True)
    group.creature("Lurker", shown="hidden")
    event = say(gm, "@everyone @players me@player.example `@player` @gm.example @Lurker")
    assert "mention" not in drawn(player, event)
    assert not any(waits(each, "mention") for each in (gm, player, friend))


def test_a_mention_is_only_for_who_reads_it_and_goes_with_its_words(gm, player, friend):
    event = say(player, "/w friend @gm must not know, @friend")
    assert (len(waits(friend, "mention")), waits(gm, "mention")) == (1, [])
    edit(player, event, "Nothing")
    assert not waits(friend, "mention")
    events = [say(player, "@friend") for _ in range(MOST_EACH + 1)]
    assert [wait.number for wait in waits(friend, "mention")] == [each.number for each in events[1:]]
    player.post("delete_post", events[-1].number)
    assert events[-1].number not in [wait.number for wait in waits(friend, "mention")]


def test_a_question_waits_for_each_player_until_they_answer_and_then_the_gm_hears(group, gm, player, friend):
    hero, _ = group.hero("aldric"), group.hero("aldric", friend, name="Bram")
    say(gm, "The bridge sways.", voice="narrator", ask="on")
    assert "Asked what they do: player, friend" in gm.get("table").text
    say(player, "Back in a minute")
    say(player, "/w friend Shall we?", voice=hero.pk)
    assert waits(player, "prompt") and not waits(group.spectator, "prompt")
    say(player, "I cross.", voice=hero.pk)
    assert not waits(player, "prompt") and waits(friend, "prompt") and not waits(gm, "answered")
    last = say(friend, "/r 2d6")
    assert [wait.number for wait in waits(gm, "answered")] == [last.number] and not waits(friend, "prompt")


def test_a_gm_asks_by_name_and_calls_it_off(group, gm, player, friend):
    assert "nobody was asked" in refused(gm.post("chat", text="/ask"))
    group.hero("aldric", friend, name="Old Tom")
    assert say(gm, "Well?\n/ask old tom and @player").lines[1]["text"] == "What do you do, player, Old Tom?"
    assert "No player answers" in refused(gm.post("chat", text="/ask spectator"))
    assert "Nothing was said" in refused(gm.post("chat", text="/w player /ask friend"))
    assert (
        player.post("chat", text="/ask friend").status_code
        == player.post("call_off_question").status_code
        == 403
    )
    gm.post("call_off_question")
    assert not any(waits(each, "prompt", "answered") for each in (gm, player, friend))
    assert drawn(friend, say(gm, "/w player /ask")) == "" and waits(player, "prompt")
    player.post("leave")
    assert "Asked what they do" not in gm.get("table").text
