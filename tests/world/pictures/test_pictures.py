import pytest

from campaign import pictures as files
from tests.characters.sheet.test_story import picture
from tests.world.writing import open_to_edits, publish, reveal
from world.models import Picture
from world.wiki.actions import write_page


def upload(person, size=(40, 20)):
    return person.post("upload_picture", picture=picture(size)).json()["markdown"], Picture.objects.first()


def seen_by(found, *people):
    return [person.get("picture", found).status_code == 200 for person in people]


def test_an_upload_is_its_uploaders_alone_until_a_page_shows_it(group, gm, player, friend):
    markdown, found = upload(player)
    assert seen_by(found, player, friend, gm) == [True, False, False]
    page = player.do(write_page, title="My sketch", body=markdown)
    friend.do(write_page, page, body=f"{markdown} Nice.")
    assert seen_by(found, friend, gm, group.spectator, group.outsider) == [True, True, True, False]
    assert f'src="{found.address}"' in friend.get("page", page).text


def test_pasting_the_address_of_a_secret_picture_opens_nothing(gm, player):
    markdown, found = upload(gm)
    gm.do(write_page, title="Lair", body=markdown, audience="gms")
    page = gm.do(open_to_edits, title="Well", body=f"Dry.\n\n:::secret {markdown} :::")
    own = player.do(write_page, title="Mine", body=markdown)
    player.do(write_page, page, body=f"Dry. {markdown}")
    gm.do(write_page, own, body=f"{markdown} What is this?")
    assert seen_by(found, gm, player) == [True, False]


def test_revealing_a_passage_reveals_its_picture_and_hiding_the_page_hides_it(gm, player):
    markdown, found = upload(gm)
    page = gm.do(publish, title="Well", body=f":::secret {markdown} :::")
    reveal(gm, page)
    assert seen_by(found, player) == [True]
    gm.do(write_page, page, audience="gms")
    assert seen_by(found, player) == [False]


def test_a_picture_in_a_private_note_is_kept_from_the_gm(gm, player):
    markdown, found = upload(player)
    player.do(write_page, title="Plans", body=markdown, audience="private")
    gm.do(publish, title="Prying", body=markdown)
    assert found.address + "?" not in gm.get("pictures").text
    assert gm.post("show_picture", found).status_code == 404
    gm.post("view_as", player.seat.membership)
    assert seen_by(found, gm) == [False]


def test_each_limit_is_named(gm, player, aldric, settings):
    def refusal(answer):
        return answer.json()["errors"]["picture"][0]

    heavy = picture()
    heavy.file.write(bytes(20 * files.MEGABYTE + 1))
    heavy.seek(0)
    assert "20 MB" in refusal(gm.post("upload_picture", picture=heavy))
    assert "80 megapixels" in refusal(gm.post("upload_picture", picture=picture((9000, 9000), "1", "PNG")))
    settings.UPLOAD_QUOTA_MB = 1
    files.keep(gm.campaign.pk, bytes(files.MEGABYTE))
    assert "limit of 1 MB" in refusal(gm.post("upload_picture", picture=picture()))
    assert "limit of 1 MB" in refusal(player.post("change_portrait", aldric, picture=picture()))


def test_a_spectator_uploads_nothing(group):
    assert group.spectator.post("upload_picture", picture=picture()).status_code == 403


def test_the_gm_deletes_only_what_is_unused(gm, player, aldric):
    (markdown, used), (_, spare) = upload(gm), upload(gm, (9, 9))
    gm.do(publish, title="Well", body=markdown)
    for size in ((10, 10), (11, 11)):
        player.post("change_portrait", aldric, picture=picture(size))
    assert player.post("delete_picture", spare).status_code == player.get("pictures").status_code == 403
    assert [gm.post("delete_picture", each).status_code for each in (used, spare)] == [422, 200]
    gm.post("delete_unused_portraits")
    aldric.refresh_from_db()
    assert set(files.sizes(gm.campaign.pk)) == {used.name, aldric.portrait}


@pytest.fixture(autouse=True)
def own_folder(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path


@pytest.fixture
def aldric(group):
    return group.hero("aldric")


def test_a_posts_picture_is_scaled_for_a_phone(player):
    player.client.post(player.url("upload_picture") + "?for=post", {"picture": picture((3200, 400))})
    assert Picture.objects.values_list("width", "height").get() == (1600, 200)
