import pytest

from campaign.clock import pass_time
from campaign.log.lines import GMS, private
from characters.advancement.experience import award_xp
from combat.fights.actions import start_fight
from combat.fights.endings import end_fight
from rules import tnt
from tests.cast import gather
from world.journal import recap_draft
from world.models import Recap
from world.nights import actions as nights
from world.wiki import markup


def begin(group):
    return group.gm.do(nights.start)


def end(group, night):
    group.gm.do(nights.end, night, 3, [])
    return Recap.objects.get(night=night)


def say(group, kind, text, **details):
    group.gm.do(lambda act: act.say(kind, text, **details))


def test_a_draft_tells_of_fights_experience_and_time(group):
    heroes, night = [group.hero("aldric"), group.hero("borin")], begin(group)
    fight = group.gm.do(start_fight, heroes, [tnt.Creature("Lurker", 20)], "hidden")
    group.gm.do(end_fight, fight, "fled")
    for amount in (30, 40):
        group.gm.do(award_xp, dict.fromkeys(heroes, amount), "Running")
    group.gm.do(lambda act: (pass_time(act, 7200), act.say("time", "Later.")))
    text = markup.render(group.player.seat, end(group, night).text)
    assert "against something unseen. The fight ends" in text
    assert "The party flees." in text
    assert f"<li>70 XP for {heroes[0]} and {heroes[1]}." in text
    assert "Time passed in the game: 2 h." in text
    assert "Lurker" not in text


@pytest.mark.parametrize("game", ["tnt", "pool"])
def test_a_draft_leaves_out_secrets_the_undone_and_other_nights(db, game):
    group = gather(game=game)
    say(group, "loot", "Last week's ruby.")
    say(group, "chat", "Hello.")
    night = begin(group)
    say(group, "reveal", "The well is deep.")
    say(group, "reveal", "Nightshade.", to=GMS)
    say(group, "loot", "A private pearl.", to=private(group.player.user.pk))
    say(group, "death", "A mistake.")
    group.gm.undo()
    assert end(group, night).text == "## Discoveries\n\n- The well is deep."


def test_a_draft_starts_from_the_story_as_players_read_it(group):
    night = begin(group)
    say(group, "narration", "Rain falls.")
    say(group, "chat", "Pizza?")
    say(group, "narration", "Nightshade.", to=private(group.player.user.pk))
    say(group, "loot", "A ruby.")
    say(group, "speech", "Who goes there?")
    assert end(group, night).text == "## The story\n\nRain falls.\n\nWho goes there?\n\n## Loot\n\n- A ruby."


@pytest.mark.parametrize(
    "text", ["**a** <b>b</b> [c](/d) [[e]]", "1. one", "- # two", ":::secret", "&amp; `x`"]
)
def test_users_text_stays_text(group, text):
    html = markup.render(group.player.seat, f"- {recap_draft.escaped(text)}")
    plain = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    assert f"<li>{plain}</li>" in html


def test_players_read_a_recap_only_while_it_is_published(group):
    recap = end(group, begin(group))

    def seen():
        pages = [group.player.get("journal"), group.player.client.get(group.campaign.get_absolute_url())]
        return ["A quiet night." in page.text for page in [*pages, group.player.get("recap", recap)]]

    assert seen() == [False] * 3
    assert group.player.post("publish_recap", recap).status_code == 404
    group.gm.post("publish_recap", recap)
    assert seen() == [True] * 3
    assert group.player.post("withdraw_recap", recap).status_code == 403
    assert group.gm.post("redraft_recap", recap).status_code == 422
    group.gm.post("withdraw_recap", recap)
    assert seen() == [False] * 3


def test_two_edits_clash_and_drafting_afresh_picks_up_a_late_award(group):
    hero = group.hero("aldric")
    recap = end(group, begin(group))
    shown = group.gm.get("edit_recap", recap).context["panel"].form.initial
    assert group.gm.post("edit_recap", recap, **shown | {"text": "Mine."}).status_code == 200
    assert (
        "Mine."
        in group.gm.post("edit_recap", recap, **shown | {"text": "Yours."}).json()["errors"]["text"][0]
    )
    group.gm.do(award_xp, {hero: 50}, "The night")
    group.gm.post("redraft_recap", recap)
    assert f"- 50 XP for {hero}." in Recap.objects.get().text
    group.gm.do(award_xp, {hero: -80}, "Drained")
    group.gm.post("redraft_recap", recap)
    assert f"- 30 XP lost by {hero}." in Recap.objects.get().text


def test_only_a_gm_gets_a_preview(group):
    assert "<strong>bold</strong>" in group.gm.post("preview_recap", text="**bold**").text
    assert group.player.post("preview_recap", text="x").status_code == 403
    assert group.outsider.post("preview_recap", text="x").status_code == 404


def test_a_draft_keeps_a_posts_emphasis_and_paragraphs(group):
    night = begin(group)
    group.gm.post("chat", text=f"A *soft* rain.\n\n**Run**, `*` *{'far ' * 200}off*", voice="narrator")
    text = end(group, night).text
    assert text.startswith("## The story\n\nA *soft* rain.\n\n**Run**, \\* *far") and text.endswith("…*")
