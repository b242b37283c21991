import pytest

from campaign.models import Event
from characters.models import PendingRoll, PendingSkillTest
from characters.pool import creation, opposed_tests, skill_tests
from characters.pool.hands import Approach
from characters.saves import actions as saves
from rules import pool, tnt
from table.scenes.actions import open_scene
from tests.adventures.narrator.playing import ALDRIC, place, started
from tests.cast import gather
from tests.delvekeep.discord.fixtures import linked
from tests.delvekeep.discord.stand_in import ELSEWHERE


def ask(gm, who, secrecy="public"):
    gm.do(saves.ask, who, saves.SaveRequest("DEX", 10, "the pit", secrecy))


def test_a_roll_is_public_only_in_the_campaigns_channel_and_is_shown_there_once(there, discord, gm, later):
    here = there.player.types("roll", dice="2d6+3 for luck")
    away = there.player.types("roll", ELSEWHERE, dice="1d6")
    later()
    assert (here.ephemeral, away.ephemeral) == (False, True)
    assert [each.text for each in discord.public()] == [here.text, f"**player**\n{away.text}"]
    assert f"→ **{Event.objects.filter(kind='roll').earliest('pk').lines[0]['total']}**" in here.text


def test_a_private_roll_is_the_rollers_and_a_blind_one_is_nobodys(there, discord, aldric, later):
    own = there.player.types("roll", dice="1d6", secrecy="private")
    blind = [each.types("roll", dice="1d6", secrecy="blind") for each in (there.player, there.gm)]
    blind += [there.gm.types("say", text="/blindroll 1d6")]
    blind += [
        it.types("save", on="dex", character="Aldric", secrecy="blind") for it in (there.player, there.gm)
    ]
    later()
    assert "→" in own.text and Event.objects.filter(rolled=True).count() == 6
    assert not [each.text for each in blind if "→" in each.text or "success" in each.text]
    assert not discord.public()


def test_a_gms_roll_for_a_creature_tells_the_channel_no_number(there, discord, group, later):
    group.creature("Orc", 137)
    answer = there.gm.types("roll", dice="2d6+STR", character="orc")
    later()
    assert answer.ephemeral and "→" in answer.text
    assert [each.text for each in discord.public()] == ["**gm**\nThe GM rolls for Orc."]


def test_a_requested_save_has_a_button_that_works_once_for_its_player(there, discord, gm, aldric, later):
    ask(gm, [aldric])
    later()
    (asking,) = discord.public()
    assert "Aldric: DEX save against 10" in asking.text
    button = asking.buttons["Roll DEX for Aldric"]
    assert button in there.player.types("waiting").buttons.values()
    refused = there.friend.presses(button)
    assert refused.ephemeral and "Only Aldric's player" in refused.text and PendingRoll.objects.exists()
    rolled, number = there.player.presses(button), gm.last_event().number
    again = there.gm.presses(button)
    assert not rolled.ephemeral and not PendingRoll.objects.exists()
    assert again.ephemeral and again.text.splitlines() == [
        "That has been dealt with, by player:",
        *rolled.text.splitlines()[1:],
    ]
    assert gm.last_event().number == number


def test_a_button_says_that_its_save_was_taken_back(there, gm, aldric):
    ask(gm, [aldric])
    (button,) = there.player.types("waiting").buttons.values()
    gm.undo()
    assert there.player.presses(button).text == "That roll was taken back."


@pytest.mark.parametrize("secrecy", ["private", "blind"])
def test_a_secret_request_has_a_button_only_for_its_player(there, discord, group, aldric, later, secrecy):
    ask(group.gm, [aldric], secrecy)
    ask(group.gm, [group.creature("Lurker", shown="hidden")])
    later()
    assert there.friend.types("waiting").text == "Nothing waits for you."
    (button,) = there.player.types("waiting").buttons.values()
    answers = [each.presses(button).text for each in (there.friend, there.player, there.friend, there.gm)]
    assert ["→" in each for each in answers] == [False, secrecy == "private"] * 2
    later()
    assert not discord.public()


@pytest.mark.slow
def test_save_answers_the_one_that_waits_and_asks_which_of_several(there, gm, aldric, borin):
    ask(gm, [aldric, borin])
    assert list(there.player.types("save").buttons) == ["Roll DEX for Aldric", "Roll DEX for Borin"]
    assert "against 10" in there.player.types("save", on="Dexterity", character="borin").text
    assert list(there.gm.types("save").buttons) == ["Roll DEX for Aldric"]
    assert "against 15" in there.player.types("save", on="DEX", target="difficult", character="Aldric").text
    assert PendingRoll.objects.get().character == aldric
    assert "the pit" in there.player.types("save").text and not PendingRoll.objects.exists()


@pytest.mark.slow
def test_a_lucky_charm_offers_both_buttons_and_the_first_does_not_roll_again(there, group):
    ask_for = saves.SaveRequest("STR", 5000)
    group.gm.do(saves.ask, [group.hero("sefa", items=(tnt.Item("Lucky Charm", power=2),))], ask_for)
    (first,) = there.player.types("waiting").buttons.values()
    offer = there.player.presses(first).buttons
    assert list(offer) == ["Re-roll STR for Sefa", "Keep STR for Sefa"]
    assert there.player.presses(first).buttons == offer
    assert "keeps the roll" in there.player.presses(offer["Keep STR for Sefa"]).text
    assert "keeps the roll" in there.player.presses(offer["Re-roll STR for Sefa"]).text


@pytest.mark.slow
def test_a_run_with_no_gm_takes_the_save_that_it_asks_for_and_no_other(there, player):
    run = started(
        player.user, "# Two\n## A\n{save STR 200 else go [[B]]}\n- [[B|On]]\n## B\n- [[A|Back]]", ALDRIC
    )
    own = there.player.types("save", on="STR", target="5", campaign=f"#{run.campaign.pk}")
    assert "not part of playing with no GM" in own.text
    assert there.player.types("save", campaign=f"#{run.campaign.pk}").ephemeral and place(run) == "B"


def test_tests_are_answered_and_made_in_the_dice_pool_game(pool_there, discord, pool_group, later):
    gm, player = pool_group.gm, pool_there.player
    hero, rival = (each.do(creation.create_random) for each in (pool_group.player, pool_group.friend))
    approach = Approach(next(iter(pool.ATTRIBUTES)), "")
    gm.do(skill_tests.ask, [hero], skill_tests.SkillTest(approach))
    gm.do(opposed_tests.oppose, (hero, approach), (rival, approach), "", "public", False)
    later()
    test, opposed = discord.public()
    assert len(test.buttons) == 1 and len(opposed.buttons) == 2
    assert "→" in player.presses(next(iter(opposed.buttons.values()))).text
    assert "needing 1" in player.types("save").text and not PendingSkillTest.objects.exists()
    assert "dealt with, by player-pool" in player.presses(*test.buttons.values()).text
    skill = next(iter(player.is_offered("save", "on")))
    made = player.types("save", on=f"{approach.attribute.lower()} + {skill}", target="hard")
    assert "needing 3" in made.text and skill in made.text and not made.ephemeral
    assert f"{skill} {hero.skills[skill]}" in player.types("sheet").text


def test_a_sheet_is_private_and_hides_what_the_site_hides(there, group, aldric):
    group.creature("Lurker", 137, "hidden"), group.creature("Orc", 137)
    own = there.player.types("sheet")
    assert own.ephemeral and "**Aldric**" in own.text and "**CON:** 9 of 12" in own.text
    assert list(there.player.is_offered("sheet", "character")) == ["Aldric"]
    orc = there.gm.is_offered("sheet", "character", character="or")["Orc"]
    assert "137" in there.gm.types("sheet", character=orc).text
    assert "no character" in there.player.types("sheet", character=orc).text


def test_a_post_is_text_and_has_no_twin(there, discord, gm, player, aldric, later):
    gm.post("connect_discord", topics=["posts", "rolls"])
    said = there.player.types("say", text="@everyone look <@1> [[/r 1d6]]", as_="Aldric")
    whisper = there.player.types("say", text="/w gm I pocket it")
    later()
    assert discord.public() == [said] and r"Aldric\: \@everyone look \<\@1\>" in said.body["content"]
    assert whisper.ephemeral and "To the GM: I pocket it" in gm.reads()
    assert "Only Aldric's player" in there.friend.types("say", text="Hello", as_="Aldric").text


@pytest.mark.slow
def test_a_refusal_keeps_all_that_was_typed(there, discord):
    typed = "/dance " + "*🎲* " * 1400
    first = there.player.types("say", text=typed)
    answers = discord.messages[discord.messages.index(first) :]
    assert "is not a command" in first.text and all(each.ephemeral for each in answers)
    assert typed.replace(" ", "") in "".join("".join(each.text.split()) for each in answers)
    assert "/brew tea: green" in there.player.types("brew", tea="green").text


@pytest.mark.slow
def test_a_command_finds_its_campaign(there, discord, group):
    other = gather("-2")
    other.campaign.name = "Overhill"
    other.campaign.save(update_fields=["name"])
    other.campaign.memberships.create(user=group.player.user, role="player")
    assert "several campaigns" in there.player.types("roll", None, dice="1d6").text
    chosen = there.player.is_offered("roll", "campaign", campaign="over")
    assert there.player.types("roll", dice="1d6", campaign=chosen["Overhill"]).ephemeral
    assert other.gm.last_event().kind == "roll" != group.gm.last_event().kind
    stranger = linked(discord, other.gm)
    assert "no seat in this channel" in stranger.types("roll", dice="1d6").text
    assert "Another campaign has this channel" in stranger.types("bind").text
    assert "Only a GM" in there.friend.types("bind", ELSEWHERE).text


def test_an_answer_to_a_question_in_a_side_scene_is_never_public_by_default(there, gm, player, friend):
    scene = gm.do(open_scene, "The cellar", [player.seat.membership])
    gm.post("chat", text="A rat.\n/ask", voice="narrator", scene=scene.number)
    asked = gm.last_event().number
    assert "in the side scene “The cellar”" in there.player.types("waiting").text
    for refused in (there.player.types("say", text="I stab it"), there.player.types("roll", dice="1d6")):
        assert refused.ephemeral and "You were asked in the side scene “The cellar”" in refused.text
    assert "Choose from: At the table." in there.friend.types("say", text="Hi", where=f"#{scene.number}").text
    assert gm.last_event().number == asked
    assert there.player.types("say", text="I stab it", where="the cellar").ephemeral
    assert ("I stab it" in gm.get("table").text, "I stab it" in friend.get("table").text) == (True, False)
    there.player.types("roll", dice="1d6", where=f"#{scene.number}")
    assert "You are in the side scene" in there.player.types("say", text="And again").text
    assert not there.player.types("say", text="Pizza?", where="table").ephemeral


def test_a_whispered_question_takes_a_whisper_and_a_whispered_roll_names_its_hearer(there, gm):
    gm.post("chat", text="/w player A hand on your arm.\n/ask")
    assert "in a whisper" in there.player.types("waiting").text
    assert "You were asked in a whisper" in there.player.types("say", text="I turn").text
    assert there.player.types("say", text="/gm /r 1d6").text.startswith("To the GM: 1d6")
    assert not there.player.types("say", text="Hello").ephemeral


def test_a_gms_own_waits_are_listed_apart_and_refusals_say_what_to_do(there, group, gm, aldric):
    assert there.player.types("save").text.startswith("No roll waits for you.")
    ask(gm, [aldric, group.creature("Orc", 20)])
    rows = [row.partition(":")[0] for row in there.gm.types("waiting").text.splitlines()[1:]]
    assert [row.strip("*") for row in rows] == ["For you", "- Orc", "The table waits for", "- Aldric"]
    assert "character option: Aldric, Orc." in there.gm.types("sheet").text
