"""Sentences are only shown: with every one of them garbled, the game goes just as it did."""

import codecs

import pytest
from django.db import transaction

from campaign.clock import advance
from campaign.engine.context import ActionContext
from campaign.models import Event, LogIndexEntry
from characters.advancement.experience import award_xp
from characters.models import Character
from combat.fights.actions import start_fight
from combat.rounds.apply import end_fight
from delvekeep import demo
from delvekeep.demo import pool
from magic.casting.actions import cast
from magic.casting.begin import Intent
from magic.models import Casting
from tests.world.writing import edit, publish, reveal
from world.journal.recap_draft import draft


def garbled(text):
    return codecs.encode(text, "rot13").replace("“", "«").replace("”", "»")


def garble(monkeypatch):
    say, forbid = ActionContext.say, ActionContext.forbid
    monkeypatch.setattr(
        ActionContext, "say", lambda act, kind, text, *a, **k: say(act, kind, garbled(text), *a, **k)
    )
    monkeypatch.setattr(
        ActionContext, "forbid", lambda act, rule, text, *a, **k: forbid(act, rule, garbled(text), *a, **k)
    )


@pytest.fixture
def reworded(monkeypatch):
    garble(monkeypatch)


def outcome(build):
    """What a whole demo comes to, less its sentences and its ids."""
    with transaction.atomic():
        build()
        names = dict(Character.objects.values_list("pk", "name")) | {0: ""}
        headings = LogIndexEntry.objects.filter(heading__regex="^(gms|others)").values_list(
            "number", "heading"
        )
        found = (
            list(
                Character.objects.order_by("pk").values("name", "lost", "xp", "dead", "health", "purse__gold")
            ),
            [
                (it.kind, it.game_time, [line["data"] for line in it.lines])
                for it in Event.objects.order_by("pk")
            ],
            sorted((at, key.rpartition(":")[0], names[int(key.rpartition(":")[2])]) for at, key in headings),
        )
        transaction.set_rollback(True)
    return found


@pytest.mark.parametrize("build", [demo.build, pool.build], ids=["tnt", "pool"])
def test_a_demo_is_played_and_indexed_alike(db, monkeypatch, settings, build):
    settings.DICE_SEED = 3
    before = outcome(build)
    garble(monkeypatch)
    assert outcome(build) == before
    assert any(name for _, _, name in before[2])


def test_a_ritual_that_the_gm_allowed_in_a_fight_is_finished(reworded, group, gm):
    scores = {"STR": 10, "DEX": 10, "CON": 30, "INT": 16, "LUC": 10, "CHA": 10, "ESS": 40}
    wizard = group.hero("borin", character_class="Wizard", attributes=scores)
    gm.do(start_fight, [wizard], "Orc 20")
    gm.do(cast, wizard, Intent("Summon", choices={"name": "Imp"}), overrule="Cornered")
    assert Casting.objects.get().overruled == [{"rule": "ritual_in_fight", "of": wizard.pk}]
    gm.do(advance, Casting.objects.get().ends - gm.seat.now)
    assert Character.objects.filter(name="Imp").exists()


def test_a_recap_still_sums_experience_and_tells_each_fight(reworded, gm, aldric):
    gm.do(end_fight, gm.do(start_fight, [aldric], "Orc 20"))
    for amount in (30, 12):
        gm.do(award_xp, {aldric: amount}, "Nerve")
    last = gm.last_event().number
    text = draft(gm.seat, 1, last, last)
    assert "- 42 XP for Aldric." in text
    assert "- Aldric against Orc." in text
    assert "not over yet" not in text


def test_what_is_hidden_again_still_leaves_the_players_log(reworded, gm, player):
    page = gm.do(publish, title="Vault", body="Door.\n\n:::secret\nThe key is under the mat.\n:::")
    reveal(gm, page)
    assert sum(garbled("Vault") in line for line in player.reads()) == 2
    assert edit(gm, page, audience="gms").status_code == 200
    assert not [line for line in player.reads() if garbled("Vault") in line]
