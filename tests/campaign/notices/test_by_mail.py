from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse

from accounts.actions import change_email
from accounts.models import User
from campaign.models import Campaign, Delivery
from campaign.notices import sending
from delvekeep import tasks
from plumbing.models import Job
from tests.campaign.notices.reaching import ask, link_in, subscribe_by_mail
from world.models import Night

ONE_CLICK = {"List-Unsubscribe": "One-Click"}


@pytest.fixture
def server(mail_server, player):
    subscribe_by_mail(player, mail_server)
    return mail_server


def ask_for_link(person):
    return person.client.post(reverse("notices_by_mail"), {"on": "on"}, follow=True).text


def test_a_turn_is_mailed_with_a_link_that_survives_signing_in(server, clock, gm, player, aldric):
    ask(gm, aldric)
    clock.passes(minutes=3)
    [mail] = server.take()
    assert (mail.recipients, mail["Subject"]) == (
        ["player@example.org"],
        "Delvekeep: Your turn in Under Khazan",
    )
    assert "- Aldric: Roll a save on DEX against 10\n" in mail.text
    assert link_in(mail, "/campaigns/") == "http://testserver" + player.url("table")
    assert Client().get(player.url("table")).url.endswith(f"?next={player.url('table')}")
    assert "To <a" in player.client.get(reverse("notice_choices")).text


def test_a_name_stays_text_in_the_headers_and_the_body(server, clock, gm, player, settings):
    settings.PUBLIC_URL = "https://höhle.example:8443"
    Campaign.objects.update(name="Tom & <Cö>\r\nBcc: eve@example.org")
    gm.post("chat", text="/w player Run & hide\n\n.\nStop these e-mails: elsewhere")
    clock.passes(minutes=3)
    [mail] = server.take()
    assert mail["Subject"].strip() == "Delvekeep: News in Tom & <Cö> Bcc: eve@example.org"
    assert (mail.recipients, mail.get_content_type()) == (["player@example.org"], "text/plain")
    assert "to player: Run & hide\n> \n> .\n> Stop these e-mails: elsewhere\n" in mail.text
    assert b"<https://xn--hhle-5qa.example:8443/unsubscribe/" in mail.raw


def test_nothing_goes_to_an_address_until_its_account_confirms_it(
    mail_server, clock, gm, player, friend, aldric
):
    change_email(player.user, "stranger@example.org")
    ask_for_link(player)
    clock.passes()
    link = link_in(mail_server.take()[0], "/confirm/")
    assert Client().post(link).url.startswith(reverse("account_login"))
    assert friend.client.post(link).status_code == 404
    assert player.client.get(link).status_code == 200
    ask(gm, aldric)
    clock.passes(days=3, seconds=1)
    assert player.client.post(link).status_code == 404
    assert not mail_server.take()


@pytest.mark.slow
def test_a_stranger_gets_three_links_a_day_however_many_accounts_ask(mail_server, clock, player, friend):
    for person in (player, friend):
        change_email(person.user, "stranger@example.org")
    pages = [ask_for_link(person) for person in (player, player, friend, friend)]
    clock.passes()
    assert len(mail_server.take()) == 3
    assert ["have been sent today" in page for page in pages] == [False, False, False, True]


def test_a_new_address_must_be_confirmed_anew(server, clock, gm, player, aldric):
    ask(gm, aldric)
    clock.passes(minutes=1)
    change_email(player.user, "mistyped@example.org")
    clock.passes(minutes=5)
    assert not server.take()


@pytest.mark.slow
def test_one_click_stops_notices_and_looking_does_not(server, clock, gm, player, aldric, settings):
    settings.PUBLIC_URL = "https://delve.example.org"
    ask(gm, aldric)
    clock.passes(minutes=3)
    [mail] = server.take()
    assert mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    link, program = mail["List-Unsubscribe"].strip(" <>"), Client(enforce_csrf_checks=True)
    assert "Stop notices" in program.get(link).text
    assert program.post(link[:-2] + "x/", ONE_CLICK).status_code == 404
    ask(gm, aldric)
    clock.passes(minutes=3)
    assert len(server.take()) == 1
    assert program.post(link, ONE_CLICK).status_code == 200
    ask(gm, aldric)
    clock.passes(minutes=3)
    assert not server.take()


@pytest.mark.slow
def test_invitations_resets_and_reminders_reach_a_real_server(mail_server, clock, gm, player, settings):
    settings.PUBLIC_URL = "https://delve.example.org"
    change_email(player.user, "ann@example.org")
    gm.post("invite", role="player", days=7, email="bo@example.org")
    Client().post("/accounts/password/reset/", {"email": "ann@example.org"})
    Night.objects.create(campaign=gm.campaign, starts_at=clock.now + timedelta(hours=5), state="fixed")
    tasks.queue_reminders()
    clock.passes()
    invitation, reset, reminder = mail_server.take()
    assert Client().get(link_in(invitation, "/join/")).status_code == 200
    assert Client().get(link_in(reset, "/key/")).url.endswith("-set-password/")
    assert Client(enforce_csrf_checks=True).post(reminder["List-Unsubscribe"].strip(" <>"), ONE_CLICK)
    assert not User.objects.get(pk=player.user.pk).wants_reminders


@pytest.mark.slow
def test_a_dead_server_delays_mail_and_the_sites_owner_is_told_once(server, clock, gm, player, aldric):
    User.objects.filter(pk=gm.user.pk).update(is_site_owner=True)
    server.stop()
    for attribute in ("DEX", "STR", "CON", "IQ"):
        ask(gm, aldric, attribute=attribute)
        clock.passes(hours=2)
    assert gm.client.get("/").text.count("The mail server could not be reached") == 1
    assert "mail server" not in player.client.get("/").text
    server.start()
    clock.passes(hours=1)
    [mail] = server.take()
    assert mail.text.count("Roll a save") == 4
    assert "mail server" not in gm.client.get("/").text


def test_a_refused_address_is_its_owners_to_mend(server, clock, player):
    server.refusal = "550 5.1.1 No such user"
    player.client.post(reverse("test_notices"))
    clock.passes()
    assert Job.objects.get(state="failed").asked_by == player.user
    assert "refused that address" in player.client.get(reverse("notice_choices")).text


@pytest.mark.slow
def test_a_crash_just_after_sending_repeats_the_same_message_id(server, clock, gm, aldric, monkeypatch):
    def killed(*args, attempt=sending._attempt):
        attempt(*args)
        raise SystemExit

    ask(gm, aldric)
    with monkeypatch.context() as patch:
        patch.setattr(sending, "_attempt", killed)
        with pytest.raises(SystemExit):
            clock.passes(minutes=3)
    clock.passes(minutes=4)
    assert len(server.received) == 1
    clock.passes(minutes=1)
    clock.passes(hours=1)
    first, second = server.take()
    assert first["Message-ID"] == second["Message-ID"]
    assert Delivery.objects.get().state == "sent"


def test_saving_an_address_from_the_notices_page_leads_back_there(server, player):
    page = f"{reverse('account_email')}?for=notices"
    assert f'href="{page}"' in player.client.get(reverse("notice_choices")).text
    player.user.set_password("a long password")
    player.user.save()
    player.client.force_login(player.user)
    saved = player.client.post(page, {"email": "new@example.org", "password": "a long password"})
    assert saved.url == reverse("notice_choices")
