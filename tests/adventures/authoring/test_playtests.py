import pytest

from adventures.models import KeptOdds, Playtest, Solo
from adventures.narrator.discarding import MOST_KEPT
from adventures.narrator.shelf import runs_of
from adventures.narrator.solos import heroes
from adventures.prepare.actions import delete_adventure, delete_place, write_place
from campaign.models import Campaign, Membership
from delvekeep.deletion.purge_campaign import purge
from tests.adventures.authoring.conftest import FORK
from tests.adventures.delving import accepted, prepared, refusal
from tests.adventures.narrator.playing import choose, hero, offered, place, solo, started
from tests.cast import Person


def in_new_trial(gm, response):
    run = Solo.objects.latest("pk")
    person = Person(gm.user, run.campaign)
    assert accepted(response)["HX-Redirect"] == person.url("solo")
    return person


def tried(gm, row, **data):
    return in_new_trial(gm, gm.post("try_adventure", row, **{"rolled": "any"} | data))


def test_a_trial_begins_at_any_place_with_a_copy_and_changes_nothing_at_home(gm, fork, aldric):
    event, gold = gm.last_event(), aldric.purse.gold
    trial = tried(gm, fork, place=4, characters=aldric.pk, rolled=[])
    assert (place(trial), hero(trial).name, hero(trial).purse.gold) == ("Vault", aldric.name, gold + 500)
    assert (solo(trial).purpose, solo(trial).may_turn_back) == ("trial", True)
    aldric.purse.refresh_from_db()
    assert (gm.last_event(), aldric.purse.gold) == (event, gold)
    assert not fork.runs.exists()


def test_words_can_be_set_and_classes_chosen(gm, fork):
    assert "Behind the moss" not in [each.wording for each in offered(tried(gm, fork))]
    trial = tried(gm, fork, words="lever", rolled="Wizard", count=2)
    assert "Behind the moss" in [each.wording for each in offered(trial)]
    assert [each.character_class for each in heroes(trial.seat)] == ["Wizard"] * 2
    assert 'value="2" autocomplete' in gm.get("try_adventure", fork).content.decode()


def test_the_dice_pool_game_has_trials_too(pool_group):
    trial = tried(pool_group.gm, prepared(pool_group.gm, FORK), place=3)
    choose(trial, "Out")
    assert solo(trial).ending == "home"


def test_a_trial_leads_back_to_the_editor_and_starts_again_with_the_latest_text(gm, fork):
    trial, gate = tried(gm, fork, words="lever"), fork.places.get(number=3)
    choose(trial, "Right")
    assert "Edit this place" in trial.get("solo").content.decode()
    assert trial.get("solo_edit_place").url == gate.get_absolute_url()
    gm.do(write_place, gate, heading=gate.heading, text="- [[end:home|Hurry out]] {if lever}")
    assert [it.wording for it in offered(trial)] == ["Out"]
    assert [it.wording for it in offered(in_new_trial(gm, trial.post("solo_try_again", here="on")))] == [
        "Hurry out"
    ]
    assert place(in_new_trial(gm, trial.post("solo_try_again"))) == "Fork"
    gm.do(delete_place, gate)
    assert place(in_new_trial(gm, trial.post("solo_try_again", here="on"))) == "Fork"
    gm.do(delete_adventure, fork)
    assert "has been deleted" in refusal(trial.post("solo_try_again"))


def test_only_a_gm_at_home_gets_the_latest_text(gm, player, fork):
    assert player.post("try_adventure", fork, rolled="any").status_code == 403
    trial = tried(gm, fork)
    Membership.objects.filter(campaign=gm.campaign, user=gm.user).update(role="player")
    assert "Only a GM" in refusal(trial.post("solo_try_again"))
    assert trial.get("solo_edit_place").status_code == 422


@pytest.mark.parametrize(
    "data", [{}, {"rolled": "Baker"}, {"rolled": "any", "place": 9}, {"characters": 999}]
)
def test_a_wrong_choice_makes_no_trial(gm, fork, data):
    assert refusal(gm.post("try_adventure", fork, **data))
    assert not Solo.objects.exists()


def test_only_the_latest_trials_are_kept_and_other_runs_stay(gm, fork):
    own = started(gm.user, FORK).campaign.pk
    trials = [tried(gm, fork).campaign.pk for _ in range(MOST_KEPT + 1)]
    assert {each.campaign_id for each in runs_of(gm.user)} == {own, *trials[1:]}


def test_a_trial_outlives_its_home_and_a_purge_leaves_nothing_of_either(gm, fork):
    trial = tried(gm, fork)
    accepted(gm.post("adventure_odds", fork, rolled="any"))
    purge(gm.campaign.pk, Campaign.objects.all())
    choose(trial, "Right")
    assert "Only a GM" in refusal(trial.post("solo_try_again"))
    purge(trial.campaign.pk, Campaign.objects.all())
    assert not (KeptOdds.objects.exists() or Playtest.objects.exists())
