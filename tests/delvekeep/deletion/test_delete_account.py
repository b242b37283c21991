from django.contrib.sessions.models import Session
from django.test import Client

from accounts.actions import make_owner
from accounts.models import User
from campaign.members import actions as members
from campaign.models import Event, EventWords, Membership
from characters.harm import actions as harm
from characters.models import Character, PrivateNote
from world.models.nights import CalendarFeed
from world.models.pages import Page


def depart(person, password="correct horse", **data):
    person.user.set_password("correct horse")
    person.user.save()
    person.client.force_login(person.user)
    return person.client.post("/accounts/delete/", {"password": password, **data})


def still_here(person):
    return User.objects.get(pk=person.user.pk).is_active


def test_a_wrong_password_deletes_nothing(player):
    assert "That is not your password." in depart(player, "guess").text
    assert still_here(player)


def test_the_name_and_private_things_go_but_the_character_and_undo_stay(gm, friend, sefa):
    friend.do(harm.hurt, sefa, 1)
    wound = friend.last_event()
    gm.do(lambda act: act.say("chat", "A friendly word for friend."))
    mine = {"campaign": gm.campaign, "author": friend.user}
    PrivateNote.objects.create(character_id=sefa.pk, text="Mine", **mine)
    Page.objects.create(title="Diary", audience="private", **mine)
    Page.objects.create(title="Shared", **mine)
    CalendarFeed.objects.create(campaign=gm.campaign, member=friend.seat.membership)
    Client().force_login(friend.user)

    assert depart(friend).status_code == 302

    assert not User.objects.filter(username="friend").exists()
    assert not still_here(friend)
    assert f"A friendly word for Former member {friend.user.pk}." in gm.reads()
    assert f"Former member {friend.user.pk} joins as a player." in gm.reads()
    assert not EventWords.objects.filter(gms__contains="friend joins").exists()
    assert [page.title for page in Page.objects.all()] == ["Shared"]
    assert not PrivateNote.objects.exists()
    assert not CalendarFeed.objects.exists()
    assert not Membership.objects.filter(user=friend.user).exists()
    assert not any(each.get_decoded().get("_auth_user_id") for each in Session.objects.all())
    assert Character.objects.filter(pk=sefa.pk).exists()
    gm.undo(wound)
    assert not Event.objects.get(pk=wound.pk).standing


def test_a_character_who_shares_the_name_keeps_it(gm, friend, sefa):
    friend.user.username = sefa.name
    text = f"{sefa.name} arrives, played by {sefa.name}."
    gm.do(lambda act: act.say("character", text, data={"player": sefa.name}))
    depart(friend)
    assert f"{sefa.name} arrives, played by Former member {friend.user.pk}." in gm.reads()


def test_an_owner_hands_the_campaign_over_first(gm, player):
    assert "First hand over or delete" in depart(gm).text
    assert still_here(gm)
    gm.do(members.hand_over, player.seat.membership)
    depart(gm)
    assert not still_here(gm)


def test_the_sites_last_owner_names_the_next(gm, player):
    make_owner(player.user)
    assert "Choose who will own this site" in depart(player).text
    assert still_here(player)
    depart(player, heir=gm.user.pk)
    assert list(User.objects.filter(is_site_owner=True)) == [gm.user]
