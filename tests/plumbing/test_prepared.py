"""The shortcuts round Django's compiler give what Django gives."""

import pytest
from django.contrib.sessions.backends.db import SessionStore as DjangosStore
from django.db import connection
from django.db.models import Model
from django.utils import timezone

from accounts.models import User
from accounts.sessions import SessionStore
from adventures.narrator.story import LATEST
from campaign.clock import advance
from campaign.engine import recording
from campaign.log.index import OLD_ROUND
from campaign.log.rounds import steps_of
from campaign.models import Campaign, LogIndexEntry, Membership
from characters.models import Character
from characters.saves import actions as saves
from combat.access import latest
from combat.conflicts import actions as conflicts
from combat.models import Fight
from delvekeep import demo
from plumbing.prepared import Prepared, insert_rows, prepared, update_row
from rules.clock import DAY
from table.scenes.actions import open_scene
from tests.adventures.narrator import playing
from tests.cast import Person, gather
from tests.invariants.narrated import held_at
from tests.invariants.test_routes import go_down_the_cellar


def laid_out(value):
    """A row as its columns, its annotations and the rows that were loaded with it."""
    if not isinstance(value, Model):
        return value
    known = {name: each for name, each in vars(value).items() if not name.startswith("_")}
    related = {name: each and each.pk for name, each in value._state.fields_cache.items()}
    return type(value), known, related


def test_every_prepared_query_gives_what_the_plain_one_does(guarded, settings, tmp_path, monkeypatch):
    settings.MEDIA_ROOT = tmp_path
    run, tried, with_rows = Prepared.__call__, set(), set()

    def compared(self, *args):
        found = run(self, *args)
        with recording.untracked_reads():
            assert list(map(laid_out, found)) == list(map(laid_out, self.query(*args))), self.query
        tried.add(self)
        with_rows.update([self] if found else [])
        return found

    monkeypatch.setattr(Prepared, "__call__", compared)
    built = demo.build()
    campaign = Campaign.objects.get(pk=built.campaign)
    gm, player = (
        Person(User.objects.get(username=each.username), campaign) for each in (built.gm, built.players[0])
    )
    before = gm.last_event().number
    steps_of(gm.seat, [f"{OLD_ROUND}{before}"])
    gm.undo()
    hero = Character.objects.filter(player=player.user).first()
    fight = Fight.objects.latest("pk")
    assert (
        gm.post("add_effect", who=[hero.pk], name="Wrath", lasts="10 min", modifiers="combat +1").status_code
        == 200
    )
    for route in ("roll_round", "apply_round"):
        assert gm.post(route, fight, fight.round).status_code == 200
    assert gm.post("pass_time", span="1 round").status_code == 200
    assert latest(gm.seat) == fight
    pool_gm = gather("-pool", "pool").gm
    pool_gm.do(conflicts.begin, "A quarrel", [])
    assert pool_gm.post("pass_time", span="1 round").status_code == 200
    gm.post("start_night", night=0)
    gm.do(saves.ask, [hero], saves.SaveRequest("DEX", 10))
    gm.do(advance, 400 * DAY, overrule="For the test")
    assert gm.get("table").status_code == 200
    assert gm.post("end_fight", fight, ending="won").status_code == 200
    go_down_the_cellar(gm)
    assert gm.post("light_torch", hero, overrule="For the test").status_code == 200
    assert player.post("point", 1, exit=0).status_code == 200
    scene = gm.do(open_scene, "The cellar", [player.seat.membership])
    for person in (gm, player):
        assert person.post("chat", text="Aside", scene=scene.number).status_code == 200
        assert person.post("chat", text="Hello", key="once").status_code == 200
        assert person.post("chat", text="Hello", key="once").status_code == 200
        assert person.get("sheet", hero).status_code == 200
        assert person.get("table").status_code == 200
        assert person.get("table", after=before, poll="").status_code == 200
    lone, _ = held_at("way", "tnt", player.user, gm.user)
    for _ in range(LATEST):
        assert (
            lone.post("give_gold", playing.hero(lone), to=playing.hero(lone, 1).pk, amount="0.01").status_code
            == 200
        )
    assert lone.post("solo_link", on="on").status_code == 200
    assert lone.get("solo").status_code == 200
    ours = {each for each in Prepared.every if each.query.__module__ != __name__}
    assert not sorted(each.query.__name__ for each in ours - tried)
    assert len(with_rows) > 0.75 * len(ours), sorted(each.query.__name__ for each in ours - with_rows)


@pytest.mark.parametrize("ids", [[], [1], [2, 1], ["1"], [None]])
def test_a_list_of_any_length_or_kind_finds_the_same_rows(db, ids):
    User.objects.create(pk=1, username="ann")
    User.objects.create(pk=2, username="bob")
    names = prepared(lambda ids: User.objects.filter(pk__in=ids).order_by("pk").values_list("username"))
    assert names(ids) == list(names.query(ids))


def test_text_is_sent_as_a_value(db):
    odd = "%s' OR '1'='1"
    User.objects.create(username=odd)
    User.objects.create(username="ann")
    named = prepared(lambda name: User.objects.filter(username=name).values_list("username", flat=True))
    assert (named(odd), named("%")) == ([odd], [])


def test_a_doubled_per_cent_sign_is_no_place_for_a_value(db):
    with connection.cursor() as cursor:
        assert cursor.execute("SELECT '100%%sure', %s", [7]).fetchone() == ("100%sure", 7)


def test_rows_are_written_as_django_would_write_them(group):
    member, now = group.player.seat.membership, timezone.now()
    assert update_row(Membership, member.pk, {"seen_at": now}) == 1
    assert update_row(Membership, 0, {"seen_at": now}) == 0
    assert list(Membership.objects.filter(seen_at=now)) == [member]
    rows = [(group.campaign.pk, "it's 100%", number) for number in range(1000)]
    insert_rows(LogIndexEntry, ["campaign_id", "heading", "number"], rows)
    stored = LogIndexEntry.objects.filter(heading="it's 100%").order_by("number")
    assert list(stored.values_list("campaign", "heading", "number")) == rows


def test_a_session_that_django_stored_is_read_until_it_expires(db):
    stored = DjangosStore()
    stored["who"] = "ann"
    stored.save()
    assert SessionStore(stored.session_key)["who"] == "ann"
    stored.set_expiry(-1)
    stored.save()
    assert "who" not in SessionStore(stored.session_key)
