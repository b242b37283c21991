import re

import segno
from django.test import Client
from django.urls import reverse

from campaign.members.actions import invite
from campaign.templatetags.invitations import QUIET, qr_code

WARNING = "No phone can open this link"


def test_the_code_is_drawn_module_for_module():
    link = "https://keep.example/join/abcdefghijklmnopqrstuvwxyz012345/"
    runs = [map(int, each) for each in re.findall(r"M(\d+) (\d+)h(\d+)v1h", qr_code(link))]
    drawn = {(x + step - QUIET, y - QUIET) for x, y, width in runs for step in range(width)}
    rows = segno.make_qr(link, error="m").matrix
    assert drawn == {(x, y) for y, row in enumerate(rows) for x, dark in enumerate(row) if dark}


def test_a_link_that_no_phone_can_reach_says_so(gm, settings):
    gm.do(invite, "player", 7)
    hosts = {"127.0.0.1:8000": True, "localhost": True, "[::1]": True, "192.168.1.20:8000": False}
    for host, warned in hosts.items():
        settings.PUBLIC_URL = f"http://{host}"
        shown = gm.get("people").text
        assert ('class="qr"' in shown, WARNING in shown) == (True, warned)


def test_making_an_account_from_an_invitation_takes_the_seat(gm):
    link, visitor = gm.do(invite, "player", 7).get_absolute_url(), Client()
    visitor.get(link)
    typed = {"username": "newt", "password1": "a long pass phrase", "password2": "a long pass phrase"}
    landed = visitor.post(f"{reverse('account_signup')}?next={link}", typed, follow=True)
    assert "You have no character yet" in landed.text


def test_someone_who_had_an_account_is_asked_first(group, gm):
    assert "Take your seat" in group.outsider.client.get(gm.do(invite, "player", 7).get_absolute_url()).text


def test_from_localhost_it_gives_the_command_or_else_uses_the_network_address(gm, settings):
    link = gm.do(invite, "player", 7).get_absolute_url()

    def shown():
        return gm.client.get(gm.url("people"), HTTP_HOST="localhost:8123").text

    assert ">delvekeep serve --host 0.0.0.0 --port 8123<" in shown()
    settings.ON_NETWORK, settings.NETWORK_URL = True, "http://192.168.1.20:8123"
    assert f"http://192.168.1.20:8123{link}" in shown() and WARNING not in shown()


def test_an_invitation_names_the_gm_and_no_player(gm, player):
    shown = Client().get(gm.do(invite, "player", 7).get_absolute_url()).text
    assert re.findall(r"<bdi>(.*?)</bdi>", shown) == [gm.user.username]
