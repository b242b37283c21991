"""Every form and address, sent odd values: never a 500, and never a change in another campaign."""

import logging
import sys
from random import Random

import pytest
from django.apps import apps
from django.urls import resolve

from accounts.models import User
from campaign.models import Campaign
from delvekeep import demo
from delvekeep.backup import tables
from delvekeep.demo import pool
from table.posts import actions as post_actions
from tests.cast import Group, Person
from tests.fuzz.scenes import PASSWORD
from tests.fuzz.sending import Request, Sender
from tests.fuzz.size import FULL, ONLY, SEED
from tests.fuzz.sweep import Sweep
from tests.invariants.addresses import routes
from tests.invariants.narrated import STAGES, held_at
from tests.invariants.test_routes import fill_the_stash, involve_the_lurker

GAMES = {"tnt": (demo.build, involve_the_lurker), "pool": (pool.build, fill_the_stash)}
SAMPLED_ROUTES, SAMPLED_CASES = 10, 4
# In every sample, so that it cannot be without valid forms.
STAPLES = {"chat", "roll", "invite"}
# It builds a whole demo for any value of its one field.
TOO_DEAR = {"load_demo"}


def build_neighbour(build, gm):
    """A campaign of the same GM's, and an id that its first row has in every table."""
    models = apps.get_models()
    last = max(map(tables.last_id, models))
    for model in models:
        tables.continue_ids(model, last)
    return Campaign.objects.get(pk=build(gm).campaign), str(last + 1)


def _most_cases(route, game):
    """The routes that both games share are swept whole in the first, and sampled in the second."""
    shared = "only_in" not in resolve(route.urls[0]).kwargs
    return SAMPLED_CASES if shared and game != "tnt" and not ONLY else None


def prepare(game, monkeypatch):
    build, set_scene = GAMES[game]
    built = build()
    campaign = Campaign.objects.get(pk=built.campaign)
    gm, player = (User.objects.get(username=each.username) for each in (built.gm, built.players[0]))
    for user in (gm, player):
        user.set_password(PASSWORD)
        user.save()
    group = Group(campaign, Person(gm, campaign), Person(player, campaign), None, None, None)
    # Signed in now, because what a scene does is rolled back.
    assert group.gm.client and group.player.client
    set_scene(group.gm, group.player)
    neighbour, foreign_id = build_neighbour(build if FULL else pool.build, gm)
    sender = Sender({"gm": gm, "player": player, "stranger": None}, neighbour, monkeypatch)
    found = [each for each in routes(campaign) if not each.foreign and each.name not in TOO_DEAR]
    found = [each for each in found if each.in_campaign or game == "tnt"]
    random = Random(SEED)
    if FULL or ONLY:
        random.shuffle(found)
        return Sweep(group, sender, found, foreign_id, random, lambda route: _most_cases(route, game))
    # Each route draws its own lot, so that a new one does not deal the sample again.
    found.sort(key=lambda each: (each.name not in STAPLES, Random(f"{SEED} {game} {each.name}").random()))
    return Sweep(group, sender, found[:SAMPLED_ROUTES], foreign_id, random, lambda _: SAMPLED_CASES)


@pytest.mark.parametrize("game", GAMES)
def test_no_odd_value_breaks_a_page_or_reaches_another_campaign(
    guarded, settings, tmp_path, monkeypatch, caplog, game
):
    settings.DATA_DIR, settings.MEDIA_ROOT = tmp_path, tmp_path / "uploads"
    caplog.set_level(logging.CRITICAL, "django.request")
    sweep = prepare(game, monkeypatch)
    sweep.crawl(*([] if FULL else [1]))
    sweep.run([name for name in sweep.routes if name in ONLY or not ONLY])
    tally, never_valid = sweep.tally, [name for name, valid in sweep.was_valid.items() if not valid]
    print(
        f"\n{game}: {sweep.sender.count} requests, {dict(tally)}. Never valid: {never_valid}",
        file=sys.stderr,
    )
    assert not sweep.faults, "\n".join(sweep.faults.values())
    if FULL:
        # It wants the link from an e-mail.
        assert set(never_valid) <= {"account_reset_password_from_key"}
    if not ONLY:
        assert tally["valid forms"] >= ({"tnt": 60, "pool": 25}[game] if FULL else 3)
        assert tally["odd posts accepted"] >= (50 if FULL else 1)


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("stage", STAGES if FULL else ["gathering", "fight"])
def test_no_odd_value_breaks_a_run_with_no_gm(group, settings, tmp_path, monkeypatch, caplog, stage, game):
    """Its leader sends what a GM does elsewhere."""
    settings.DATA_DIR, settings.MEDIA_ROOT = tmp_path, tmp_path / "uploads"
    caplog.set_level(logging.CRITICAL, "django.request")
    leader, friend = held_at(stage, game, group.player.user, group.friend.user, may_turn_back=True)
    sender = Sender({"gm": leader.user, "player": friend.user}, group.campaign, monkeypatch)
    seat, everywhere = leader.seat, routes(leader.campaign, is_demo=False)
    found = [it for it in everywhere if it.in_campaign and not it.foreign and seat.offers(it.name)]
    found = [it for it in found if FULL or it.name.startswith("solo")]
    most_cases = None if FULL else SAMPLED_CASES
    sweep = Sweep(None, sender, found, str(10**9), Random(SEED), lambda _: most_cases)
    sweep.crawl()
    sweep.run([name for name in sweep.routes if name in ONLY or not ONLY])
    assert not sweep.faults, "\n".join(sweep.faults.values())
    assert ONLY or sweep.tally["valid forms"] >= 2


def test_the_sweep_sees_a_server_error_and_a_change_in_the_watched_campaign(gm, monkeypatch):
    sender = Sender({"gm": gm.user}, gm.campaign, monkeypatch)
    chat = Request("gm", "post", gm.url("chat"), fields={"text": "Hello"})
    assert "in another campaign" in sender.send(chat).fault
    monkeypatch.setattr(post_actions, "post", None)
    assert "TypeError" in sender.send(chat).fault
