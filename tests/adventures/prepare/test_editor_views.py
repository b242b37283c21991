import pytest

from rules.adventures.cues import WORDS
from tests.adventures.delving import accepted, prepared
from tests.adventures.prepare.test_views import shown


def previewed(gm, place, text):
    return shown(gm.post("preview_place", place, text=text)).split("What players get")


def problem(gm, cue, **query):
    return accepted(gm.get("check_cue", cue=cue, **query)).json()["problem"]


def test_the_preview_gives_players_only_quoted_lines_and_open_exits(gm, steps):
    text = "> Seen. {xp 77}\r\n\r\nHidden.\r\n\r\n- [[Well|Plain]]\r\n- [[Well|Behind]] {secret}"
    key, players = previewed(gm, steps, text)
    for words, is_theirs in {
        "Seen.": True,
        "Plain": True,
        "77 experience": False,
        "Hidden.": False,
        "Behind": False,
    }.items():
        assert (words in key, words in players) == (True, is_theirs)
    assert "xp 77" not in players


def test_the_preview_marks_what_is_broken_and_changes_nothing(gm, cellar, steps):
    key, players = previewed(
        gm, steps, "{go Wel} {fight 2 orcs 20}\n- [[Stepz|Up]]\n- [[Well|Fly]] {if race robot}"
    )
    for words in ('Did you mean "Well"?', 'Did you mean "Steps"?', "no race called", gm.url("cue_forecast")):
        assert words in key
    assert "Ways on" not in players
    assert "Nothing is broken" in shown(gm.get("adventure", cellar))


@pytest.mark.parametrize(
    ("text", "cause"), [("## Two", "another place"), ("x" * 20_001, "20,000")], ids=[1, 2]
)
def test_the_preview_says_why_a_text_could_not_be_saved(gm, steps, text, cause):
    assert cause in previewed(gm, steps, text)[0]


def test_the_words_hold_this_adventures_places_and_what_it_remembers(gm, cellar):
    names = gm.get("cue_words", adventure=cellar.pk).json()["names"]
    assert names["place"] == [["1. Steps", "[[Steps]]"], ["2. Well", "[[Well]]"]]
    assert [name for name, _ in names["word"]] == ["flooded", "greased"]


def test_a_page_is_offered_the_places_of_the_adventure_on_the_table(gm, cellar):
    assert gm.get("cue_words").json()["names"]["place"] == []
    accepted(gm.post("enter_adventure", cellar))
    assert len(gm.get("cue_words").json()["names"]["place"]) == 2


@pytest.mark.parametrize(("fixture", "absent"), [("group", "test"), ("pool_group", "save")])
def test_each_game_has_a_recipe_for_each_of_its_cues(request, fixture, absent):
    gm = request.getfixturevalue(fixture).gm
    row = prepared(gm, "## Hall")
    assert "Cue</button>" in shown(gm.get("adventure", row))
    assert [each["word"] for each in gm.get("cue_words").json()["recipes"]] == [
        it for it in WORDS if it != absent
    ]


def test_a_cue_is_checked_against_its_adventure(gm, cellar):
    assert problem(gm, "{go [[Well]]}", adventure=cellar.pk) == ""
    assert "no place called" in problem(gm, "{go [[Pit]]}", adventure=cellar.pk)
    assert "brace" in problem(gm, "{set a} b}")


def test_only_a_gm_gets_the_tools(gm, player, steps):
    assert "data-cues-for" in shown(gm.get("new_page"))
    assert "cue" not in shown(player.get("new_page"))
    answers = [player.get("cue_words"), player.get("check_cue"), player.post("preview_place", steps)]
    assert [each.status_code for each in answers] == [403] * 3
