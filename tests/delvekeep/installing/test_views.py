from django.urls import reverse
from PIL import Image

from delvekeep.installing import views
from tests.delvekeep.installing.icons import ICONS, STATIC, drawn


def test_the_manifest_needs_no_session_and_names_real_icons(client):
    manifest = client.get(reverse("manifest")).json()
    assert (manifest["display"], manifest["start_url"]) == ("standalone", "/")
    assert {icon["purpose"] for icon in manifest["icons"]} == {"any", "maskable"}
    for icon in manifest["icons"]:
        with Image.open(STATIC / icon["src"].removeprefix("/static/")) as picture:
            assert (picture.format, f"{picture.width}x{picture.height}") == ("PNG", icon["sizes"])


def test_its_colours_are_the_sites():
    tokens = (STATIC / "css/tokens.css").read_text()
    assert f"--band: var(--light, {views.BAND})" in tokens
    assert f"--paper: var(--light, {views.PAPER})" in tokens


def test_the_icons_are_those_that_the_svg_gives():
    for name in ICONS:
        fresh = drawn(name)
        assert (fresh - fresh.new_from_file(str(STATIC / f"icons/{name}.png"))).abs().avg() < 1


def test_the_worker_changes_with_the_offline_page(client, monkeypatch):
    before = client.get(reverse("worker"))
    assert before["Cache-Control"] == "no-cache" and "offline.css?offline" in before.text
    page = client.get(reverse("offline")).text
    monkeypatch.setattr(views, "render_to_string", lambda name: page.replace("Try again", "Retry"))
    assert client.get(reverse("worker")).text != before.text


def test_the_offline_page_is_the_same_for_everyone(client, player):
    assert player.client.get(reverse("offline")).text == client.get(reverse("offline")).text
