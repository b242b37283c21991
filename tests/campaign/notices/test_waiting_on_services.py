"""What a sender holds while another machine makes it wait."""

import asyncio
import threading

import pytest
from django.db import connections

from accounts import mail
from accounts.models import User
from campaign.models import Webhook
from campaign.notices import discord_mention
from campaign.notices.channels import Message
from campaign.notices.push import channel as push
from tests.cast import gather
from tests.delvekeep.discord.fixtures import add_application, stand_in  # noqa: F401
from tests.delvekeep.discord.stand_in import CHANNEL


def send_mail():
    return mail.send("player@example.org", "Hello", "campaign/notices/confirm_mail.txt", {})


@pytest.mark.slow
def test_no_service_is_waited_for_with_a_connection_to_the_database(
    transactional_db,
    mail_server,
    push_service,
    stand_in,  # noqa: F811
    monkeypatch,
):
    player, senders, held = gather().player, connections["default"], []

    def watch(service, name):
        answer = getattr(service, name)
        monkeypatch.setattr(service, name, lambda *given: held.append(senders.connection) or answer(*given))

    for service, name in ((push_service, "receive"), (stand_in, "serve"), (mail_server, "handle_DATA")):
        watch(service, name)
    push_service.subscribe(player.client)
    add_application()
    Webhook.objects.create(campaign=player.campaign, channel=CHANNEL, set_by=player.user)
    held.clear()
    message = Message(player.user, player.campaign.pk, "News", ["Hello"], "/", 0, "key")
    push.send(push.addresses(player.user)[0], message)
    discord_mention.send("1", message)
    assert User.objects.exists() and send_mail()
    assert held == [None] * 3


def test_mail_counts_as_sent_before_the_server_says_goodbye(mail_server):
    returned, in_time, over = threading.Event(), [], threading.Event()

    async def handle_QUIT(*_):
        in_time.append(await asyncio.to_thread(returned.wait, 5))
        over.set()
        return "221 Bye"

    mail_server.handle_QUIT = handle_QUIT
    send_mail()
    returned.set()
    assert over.wait(10) and in_time == [True] and len(mail_server.received) == 1
