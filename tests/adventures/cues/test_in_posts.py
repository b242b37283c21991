from adventures.models import Prompt
from tests.adventures.delving import accepted, prompt, table
from tests.world.wiki.test_cues import cues_on


def test_a_cue_in_a_gms_line_is_kept_from_players_and_offered_to_the_gm(gm, player):
    accepted(gm.post("chat", text="The floor gives {roll 7d6 wyvern}. Mind the {gap} and \\{go on}."))
    assert player.reads()[-1] == "The floor gives. Mind the {gap} and {go on}."
    assert "wyvern" not in table(player)
    accepted(gm.post("row_cue", prompt("row"), cue=cues_on(gm.get("table"))[0]))
    assert gm.last_event().lines[0]["text"] == "wyvern (7d6)"
    assert not Prompt.objects.exists()


def test_a_line_that_is_only_a_cue_says_nothing_to_players(gm, player):
    before = player.reads()
    accepted(gm.post("chat", text="{table Nowhere}"))
    assert player.reads() == before
    assert "There is no table called" in table(gm)


def test_a_whisper_or_a_rolls_label_does_not_carry_a_cue(gm, player):
    for line in (f"/w {player.user.username} Psst {{xp 777}}", "/roll 1d6 for luck {xp 777}"):
        accepted(gm.post("chat", text=line))
    assert Prompt.objects.count() == 2
    assert "Psst" in str(player.reads())
    assert "777" not in str(player.reads())


def test_a_players_line_is_said_as_it_is(gm, player):
    accepted(player.post("chat", text="I take {xp 5000}"))
    assert gm.reads()[-1] == "I take {xp 5000}"
    assert not Prompt.objects.exists()
