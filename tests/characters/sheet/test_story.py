from datetime import timedelta
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone
from PIL import Image

from campaign import pictures
from campaign.models import Campaign
from characters.models import Character, PrivateNote
from delvekeep.deletion.purge_campaign import purge_deleted_campaigns


def picture(size=(40, 20), mode="RGB", kind="JPEG", **options):
    out = BytesIO()
    Image.new(mode, size).save(out, kind, **options)
    return SimpleUploadedFile("me", out.getvalue())


def served(person, character):
    return Image.open(BytesIO(person.get("portrait", character).getvalue()))


def test_a_portrait_is_turned_upright_and_loses_its_metadata(group, player, friend, aldric):
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010F: "My camera"})
    player.post("change_portrait", aldric, picture=picture(exif=exif))
    shown = served(friend, aldric)
    assert (shown.size, dict(shown.getexif())) == ((20, 40), {})
    assert group.outsider.get("portrait", aldric).status_code == 404


def test_undo_brings_the_old_portrait_back_and_only_purging_removes_it(group, player, aldric):
    for size in ((10, 10), (30, 30)):
        player.post("change_portrait", aldric, picture=picture(size))
    player.undo()
    assert served(player, aldric).size == (10, 10)
    pictures.remove_all(group.campaign.pk)
    assert player.get("portrait", aldric).status_code == 404


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: SimpleUploadedFile("me.png", b"<svg/>"), "not a JPEG"),
        (lambda: SimpleUploadedFile("me.jpg", picture((400, 400)).read()[:900]), "damaged"),
        (lambda: SimpleUploadedFile("me.png", bytes(10 * 1024 * 1024 + 1)), "over 10 MB"),
        (lambda: picture((8000, 5001), "1", "PNG"), "over 40 megapixels"),
    ],
)
def test_a_bad_picture_is_refused_beside_its_field(player, aldric, make, message):
    assert message in player.post("change_portrait", aldric, picture=make()).json()["errors"]["picture"][0]


def test_a_hidden_npcs_portrait_is_the_gms_alone(gm, player):
    gm.post("random_character", npc_shown="hidden")
    npc = Character.objects.get()
    gm.post("change_portrait", npc, picture=picture())
    assert [each.get("portrait", npc).status_code for each in (gm, player)] == [200, 404]


def test_private_notes_are_kept_from_the_gm_and_the_log_and_outlast_an_undo(gm, player):
    player.post("random_character")
    made, arrival = Character.objects.get(), gm.last_event()
    player.post("private_note", made, text="I took the ruby", revision=0)
    assert gm.last_event() == arrival
    gm.undo()
    gm.undo()
    assert ["ruby" in each.get("sheet_notes", made).text for each in (player, gm)] == [True, False]


def test_a_clash_of_private_notes_keeps_both_texts(player, aldric):
    for text in ("From the phone", "From the laptop"):
        player.post("private_note", aldric, text=text, revision=0)
    kept = PrivateNote.objects.get().text
    assert "From the phone" in kept
    assert "From the laptop" in kept


def test_a_clash_over_the_backstory_shows_the_other_text(gm, player, aldric):
    version = player.get("edit_story", aldric).context["panel"].form.initial["version"]
    gm.post("edit_story", aldric, backstory="A foundling", version=version)
    assert "A foundling" in player.post("edit_story", aldric, backstory="A prince", version=version).text


def test_a_portrait_is_cached_only_under_its_own_version(player, aldric):
    player.post("change_portrait", aldric, picture=picture())
    aldric.refresh_from_db()
    own, stale = (player.get("portrait", aldric, v=v) for v in (aldric.portrait[:12], "older"))
    assert own["Cache-Control"] == "private, max-age=31536000, immutable"
    assert stale["Cache-Control"] == "private, no-store"
    assert own.getvalue() == stale.getvalue()


def test_purging_a_campaign_removes_its_pictures_alone(
    group, player, aldric, settings, tmp_path, django_capture_on_commit_callbacks
):
    settings.MEDIA_ROOT = tmp_path
    player.post("change_portrait", aldric, picture=picture())
    other = pictures.keep(group.campaign.pk + 1, b"another campaign's")
    assert len(list(tmp_path.rglob("*.webp"))) == 2
    Campaign.objects.update(deleted_at=timezone.now() - timedelta(days=31))
    with django_capture_on_commit_callbacks(execute=True):
        purge_deleted_campaigns()
    assert [each.stem for each in tmp_path.rglob("*.webp")] == [other]
