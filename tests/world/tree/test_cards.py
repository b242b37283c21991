from importlib import import_module
from io import BytesIO

import pytest
from django.apps import apps
from PIL import Image

from tests.world.tree.growing import plant
from tests.world.writing import publish
from world.models import PageWords
from world.pictures.upload import keep, markdown
from world.tree.summary import opening
from world.wiki.actions import write_page


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("# Inn\n\n![Picture](/a/1/) A **warm** _old_ [room](https://example.org).[^1]", "A warm old room."),
        ("> [!note] Beds\n> - [ ] ==Two== `free` ^ab1\n```\ncode\n```\n| a |\n---", "Beds · Two free"),
        (
            "![[page:3]] See [[page:4~Alias#Part]] or [[page:5|the mill]], 2 * 3",
            "See [[page:4]] or the mill, 2 * 3",
        ),
        ("word " * 100, "word " * 31 + "word…"),
        ("鐘" * 300, "鐘" * 160 + "…"),
        ("a" * 155 + " [[page:12]] more", "a" * 155 + " [[page:12]]…"),
    ],
)
def test_first_words_are_plain_prose(text, words):
    assert opening(text) == words


def test_a_card_holds_no_secret_and_no_name_of_a_hidden_page(gm, player):
    gm.do(write_page, title="Vessa")
    gm.do(publish, title="Inn", body="||Nightshade|| Ask [[Vessa]] for a bed.")
    said = [{card.opening for card in who.get("wiki").context["shelf"].cards} for who in (gm, player)]
    assert said == [{"", "Ask Vessa for a bed."}, {"Ask … for a bed."}]


def test_a_page_with_no_text_reads_as_a_folder(gm):
    folder = plant(gm, "Regions")
    plant(gm, "Marsh", folder, body="Reeds and tide.")
    page = gm.get("page", folder).text
    assert "Reeds and tide." in page
    assert "Nothing is written" not in page
    [card] = gm.get("wiki").context["shelf"].cards
    assert (card.is_folder, card.holds, card.opening) == (True, 1, "Marsh")


def picture(person, size):
    Image.new("RGB", size).save(file := BytesIO(), "WEBP", method=0)
    return markdown(person.do(keep, file.getvalue()))


@pytest.mark.slow
def test_a_card_has_a_small_copy_of_the_first_picture_that_its_reader_may_see(gm, player):
    secret, public = picture(gm, (100, 50)), picture(gm, (1200, 900))
    page = gm.do(publish, title="Inn", body=f"||{secret}||\n\n{public}")
    sizes = [Image.open(BytesIO(b"".join(who.get("card_picture", page)))).size for who in (gm, player)]
    assert sizes == [(100, 50), (480, 360)]
    guessed = player.do(write_page, title="Mine", body=secret)
    assert player.get("card_picture", guessed).status_code == 404


def test_the_migration_fills_the_cards_of_pages_that_are_there(gm):
    plant(gm, "Inn 2", body=f"Warm. ![](/campaigns/{gm.campaign.pk}/pictures/7/)")
    before = list(PageWords.objects.values())
    PageWords.objects.update(sort_key="", opening="", pictures=[], open_pictures=[])
    import_module("world.migrations.0011_fill_cards").fill(apps, None)
    assert list(PageWords.objects.values()) == before
    assert (before[0]["opening"], before[0]["open_pictures"]) == ("Warm.", [7])


def test_an_empty_wiki_offers_a_gm_the_import(gm, player):
    assert "Bring your notes" in gm.get("wiki").text
    assert "Import notes" not in player.get("wiki").text
