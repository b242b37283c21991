import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts.models import User
from campaign import actions as campaigns
from campaign.awaited.marks import note_seen
from campaign.chat import actions as chat
from campaign.log.lines import GMS
from campaign.members import actions as members
from campaign.models import Campaign, Delivery, Membership, Notice, NoticeChoices
from campaign.notices import inbox
from characters.models import PendingRoll
from characters.saves import actions as saves
from delvekeep import tasks
from tests.campaign.notices.reaching import ask, choose, sent_to, unread
from tests.cast import Person
from tests.table.posts.posting import edit, say

pytestmark = pytest.mark.usefixtures("stand_ins")
SAVE = "Aldric: Roll a save on DEX against 10"


def whisper(person, text, to="player"):
    assert person.post("chat", text=f"/w {to} {text}").status_code == 200


def inbox_of(person):
    return person.client.get(reverse("inbox")).text


def see(person, read=False):
    note_seen(person.seat, person.last_event().number, read)


def test_ten_things_that_trickle_in_make_one_notice(clock, gm, player, friend):
    for count in range(10):
        whisper(gm, f"Step {count}")
        clock.passes(minutes=1)
    assert (unread(player), sent_to(player)) == (1, [])
    clock.passes(minutes=2)
    [lines] = sent_to(player)
    assert [line.rpartition(": ")[2] for line in lines] == [f"Step {count}" for count in range(10)]
    clock.passes(days=1)
    assert not (sent_to(player) or sent_to(friend) or sent_to(gm))


@pytest.mark.slow
def test_talk_that_never_pauses_is_told_after_a_quarter_of_an_hour(clock, gm, player):
    told = []
    for _ in range(8):
        whisper(gm, f"At {clock.now:%M}")
        clock.passes(minutes=2)
        told.append(len(sent_to(player)))
    assert told == [0] * 7 + [1]


def test_someone_who_left_a_minute_before_their_turn_is_told(clock, gm, player, aldric):
    see(player, read=True)
    Membership.objects.update(seen_at=clock.now)
    clock.passes(minutes=1)
    ask(gm, aldric)
    clock.passes(minutes=3)
    assert (sent_to(player), sent_to(gm)) == ([[SAVE]], [])


@pytest.mark.parametrize("how", ["seen", "answered", "undone", "read in the inbox", "muted", "away"])
def test_nothing_is_sent_once_it_is_no_longer_news(clock, gm, player, aldric, how):
    ask(gm, aldric)
    clock.passes(minutes=1)
    assert unread(player) == 1
    {
        "seen": lambda: see(player),
        "answered": lambda: player.do(saves.answer, PendingRoll.objects.get()),
        "undone": gm.undo,
        "read in the inbox": lambda: inbox_of(player),
        "muted": lambda: choose(player, **{f"campaign_{gm.campaign.pk}": "muted"}),
        "away": lambda: Membership.objects.filter(user=player.user).update(away=True),
    }[how]()
    clock.passes(minutes=2)
    assert (sent_to(player), unread(player)) == ([], how == "away")


def test_a_mention_that_an_edit_adds_is_news_even_to_someone_who_read_the_post(clock, gm, player, friend):
    post = say(gm, "Run, @friend! %% @player is next %%")
    clock.passes(minutes=3)
    see(player, read=True)
    assert (len(sent_to(friend)), sent_to(player)) == (1, [])
    edit(gm, post, "Run, @friend and @player!")
    edit(gm, post, "Flee, @friend and @player!")
    edit(gm, say(gm, "/gm Soon"), "Soon, @player")
    clock.passes(minutes=3)
    quote = "gm mentioned you: Flee, @friend and @player!"
    assert (sent_to(player), sent_to(player, "hall")) == ([[quote]],) * 2
    assert sent_to(friend) == []
    assert f"?at={post.number}" in inbox_of(player)


@pytest.mark.parametrize("back_on", ["2030-03-06", ""])
def test_what_came_to_wait_while_someone_was_away_is_sent_once_they_are_back(
    clock, gm, player, aldric, back_on
):
    player.post("go_away", back_on=back_on)
    ask(gm, aldric, attribute="IQ")
    clock.passes(minutes=3)
    inbox_of(player)
    ask(gm, aldric)
    clock.passes(days=1)
    assert sent_to(player) == []
    if not back_on:
        player.post("come_back")
    clock.passes(days=1)
    clock.passes(minutes=3)
    assert (sent_to(player), unread(player), inbox_of(player).count(SAVE)) == ([[SAVE]], 1, 1)
    clock.passes(days=1)
    assert sent_to(player) == []


def test_a_whisper_is_news_until_the_log_was_in_sight(clock, gm, player, friend):
    whisper(gm, "Psst")
    whisper(gm, "Psst", to="friend")
    see(player)
    see(friend, read=True)
    clock.passes(minutes=3)
    assert (len(sent_to(player)), sent_to(friend)) == (1, [])


@pytest.mark.parametrize("change", ["removed", "demoted", "deleted"])
def test_a_held_notice_passes_the_filter_again_as_it_is_sent_and_read(
    clock, group, gm, player, friend, change
):
    seat = friend.seat.membership
    gm.do(members.change_role, seat, "gm")
    choose(friend, timing="digest")
    player.do(chat.whisper, "The ring is mine", "the GMs", GMS)
    clock.passes(minutes=3)
    assert unread(friend) == 1
    {
        "removed": lambda: gm.do(members.remove, seat),
        "demoted": lambda: gm.do(members.change_role, seat, "player"),
        "deleted": lambda: gm.do(campaigns.delete),
    }[change]()
    clock.passes(hours=7)
    assert (sent_to(friend), unread(friend)) == ([], 0)
    assert "The ring" not in inbox_of(friend)


def test_a_shared_channel_hears_only_what_a_spectator_may_know(clock, gm, player, aldric):
    ask(gm, aldric, attribute="IQ", secrecy="blind")
    ask(gm, aldric, attribute="CON", secrecy="private")
    whisper(gm, "Psst, @player")
    clock.passes(minutes=3)
    assert (len(sent_to(player)), sent_to(player, "hall")) == (1, [])
    gm.undo(gm.campaign.events.filter(kind="ask").latest("number"))
    gm.undo()
    ask(gm, aldric)
    clock.passes(minutes=3)
    assert sent_to(player, "hall") == [[SAVE]]


@pytest.mark.slow
def test_an_action_makes_the_same_queries_with_twenty_subscribers_as_with_none(clock, gm, aldric):
    link = gm.do(members.invite, "player", 7)
    people = [Person(User.objects.create_user(f"reader{count}"), gm.campaign) for count in range(20)]

    def cost():
        with CaptureQueriesContext(connection) as made:
            ask(gm, aldric)
            gm.post("chat", text="The door opens.")
        return len(made)

    cost()
    alone = cost()
    for person in people:
        members.join(person.user, link)
        NoticeChoices.objects.create(user=person.user, by_mail=True)
    Membership.objects.update(following="posts")
    assert cost() == alone


def test_a_sweep_with_nothing_new_makes_five_queries_and_writes_nothing(clock, gm, aldric):
    ask(gm, aldric)
    clock.passes(minutes=3)
    with CaptureQueriesContext(connection) as made:
        tasks.sweep_notices()
    assert [query["sql"][:6] for query in made] == ["SELECT"] * 5


def test_someone_who_plays_alone_is_told_nothing(clock, gm, player, aldric):
    ask(gm, aldric)
    Campaign.objects.update(narrated=True)
    Membership.objects.exclude(user=player.user).delete()
    clock.passes(minutes=3)
    assert not Notice.objects.exists()


def test_the_bell_counts_until_the_inbox_is_read_and_costs_no_query(clock, gm, player, aldric):
    before = player.queries("people")
    ask(gm, aldric)
    whisper(gm, "<b>Run</b>")
    clock.passes(minutes=3)
    assert player.queries("people") == before
    assert 'aria-label="Inbox, 1 unread"' in player.get("people").text
    assert 'data-bell="1"' in player.client.get(player.url("table"), {"after": 0}).text
    page = inbox_of(player)
    assert SAVE in page
    assert "&lt;b&gt;Run" in page
    assert f'href="{player.url("table")}"' in page
    assert 'aria-label="Inbox"' in page


def test_the_first_page_reads_every_unread_notice(clock, gm, player, monkeypatch):
    monkeypatch.setattr(inbox, "PAGE", 1)
    for word in ("First", "Second"):
        whisper(gm, word)
        clock.passes(minutes=3)
    assert ("First" in inbox_of(player), unread(player)) == (True, 0)
    earlier = player.client.get(reverse("inbox"), {"before": Notice.objects.latest("pk").pk}).text
    assert ("First" in earlier, "Second" in earlier) == (True, False)


def test_notices_are_erased_after_thirty_days(clock, gm, aldric):
    ask(gm, aldric)
    for span, left in ((29, (1, 2)), (2, (0, 0))):
        clock.passes(days=span)
        inbox.prune()
        assert (Notice.objects.count(), Delivery.objects.count()) == left
