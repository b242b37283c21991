import hashlib
import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models import JSONField
from django.urls import reverse
from PIL import Image

from accounts.models import User
from campaign import pictures
from campaign.chat.actions import chat
from campaign.engine.refusal import Refusal
from campaign.models import Campaign, Event
from characters.models import Character
from combat.fights import actions as fights
from combat.models import Combatant, Fight
from combat.rounds import roll as rounds
from delvekeep import demo
from delvekeep.archive import BadArchive, container, export_campaign, import_campaign, tables
from delvekeep.archive.shapes import SHAPES
from delvekeep.demo import pool
from delvekeep.tasks import HANDLERS
from plumbing.jobs import runner
from plumbing.models import Job
from rules import tnt
from tests.cast import Person
from world.models import Page, Picture
from world.pictures import access as pictures_access, upload as pictures_upload
from world.wiki.actions import write_page


@pytest.fixture(autouse=True)
def folders(settings, tmp_path):
    settings.DATA_DIR, settings.MEDIA_ROOT = tmp_path, tmp_path / "uploads"


def test_every_column_of_json_has_a_shape_or_a_check_of_its_own():
    loose = {
        f"{table}.{field.name}"
        for table in tables.EXPORTED
        for field in tables.columns(table)
        if isinstance(field, JSONField) and field.name not in SHAPES.get(table, ())
    }
    assert loose == {
        "options.house_rules",
        "homebrew.entry",
        "events.lines",
        "events.flips",
        "events.targets",
    }


def exported(person):
    out = BytesIO()
    export_campaign(person.user, person.campaign.pk, out)
    return out.getvalue()


def files(data):
    with ZipFile(BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def imported(data):
    user, _ = User.objects.get_or_create(username="heir")
    return Person(user, import_campaign(user, BytesIO(data)))


def zipped(held):
    out = BytesIO()
    with ZipFile(out, "w") as archive:
        for name, data in held.items():
            archive.writestr(name, data)
    return out.getvalue()


def sealed(held):
    """With checksums that match, as a program that writes the format would make them."""
    out = BytesIO()
    container.write(out, ((name, [data]) for name, data in held.items()))
    return out.getvalue()


def edited(data, change, **more):
    held = files(data) | more
    content = json.loads(held["campaign.json"])
    change(content["tables"])
    del held["manifest.json"]
    return sealed(held | {"campaign.json": json.dumps(content).encode()})


def upload(person, colour):
    out = BytesIO()
    Image.new("RGB", (8, 8), colour).save(out, "PNG")

    def keep(act):
        act.outside_undo("world")
        return pictures_upload.keep(act, pictures.reencoded(out.getvalue(), pictures_upload.LIMITS))

    return person.do(keep)


def demo_gm(build):
    made = build()
    return Person(User.objects.get(username=made.gm.username), Campaign.objects.get(pk=made.campaign))


def test_every_model_is_exported_derived_or_left_out_with_a_reason():
    models = apps.get_models(include_auto_created=True)
    ours = [model._meta.label for model in models if model._meta.app_label not in tables.SITE_APPS]
    listed = ["campaign.Campaign", *tables.EXPORTED.values(), *tables.DERIVED, *tables.LEFT_OUT]
    assert sorted(ours) == sorted(listed)


@pytest.mark.parametrize("build", [demo.build, pool.build], ids=["tnt", "pool"])
def test_a_demo_exported_imported_and_exported_again_is_the_same_and_its_pages_open(guarded, build):
    gm = demo_gm(build)
    first = exported(gm)
    heir = imported(first)
    again = files(exported(heir))
    assert json.loads(again["campaign.json"]) == json.loads(files(first)["campaign.json"])
    assert again == files(first)
    assert heir.reads()[-10:] == gm.reads()[-10:]
    for route in ("campaign", "table", "wiki", "downloads"):
        assert heir.get(route).status_code == 200
    for character in Character.objects.filter(campaign=heir.campaign, dismissed=False)[:6]:
        assert heir.get("sheet", character).status_code == 200


def test_a_paused_fight_plays_on_with_its_own_people(gm, aldric, borin):
    fight = gm.do(fights.start_fight, [aldric, borin], [tnt.Creature("Orc", 20)])

    def guard(act):
        act.say("declare", "Aldric guards Borin.")
        mine, ward = (Combatant.objects.get(character=each) for each in (aldric, borin))
        mine.declaration = {"guard": ward.pk}
        mine.save()

    gm.do(guard)
    gm.do(fights.pause, fight)
    heir = imported(exported(gm))
    places = {row.character.name: row for row in Combatant.objects.filter(campaign=heir.campaign)}
    assert places[aldric.name].declaration == {"guard": places[borin.name].pk}
    copy = Fight.objects.get(campaign=heir.campaign)
    assert set(copy.summary["began"]) == {str(row.character_id) for row in places.values()}
    heir.do(fights.pause, copy, False)
    heir.do(rounds.roll_round, copy)
    assert Fight.objects.get(pk=copy.pk).rolled
    assert Fight.objects.get(pk=fight.pk).paused


def test_what_is_private_to_players_stays_out_and_the_log_keeps_its_names(gm, player, friend):
    hidden = upload(player, "red")
    player.do(
        write_page, title="Diary", body=f"Hemlock {pictures_upload.markdown(hidden)}", audience="private"
    )
    player.do(chat, "Hemlock", friend.seat.membership)
    player.do(chat, "For the GM", gm.seat.membership)
    data = exported(gm)
    assert set(files(data)) == {"manifest.json", "campaign.json"}
    text = files(data)["campaign.json"].decode()
    assert not [each for each in ("Hemlock", "Diary", gm.campaign.invitations.first().token) if each in text]
    heir = imported(data)
    last = heir.last_event()
    assert (last.who, last.actor, last.lines[0]["to"]["users"]) == ("player", None, [heir.user.pk])


def test_imported_events_cannot_be_undone(gm, aldric):
    heir = imported(exported(gm))
    with pytest.raises((Refusal, PermissionDenied)):
        heir.undo()
    assert Character.objects.get(campaign=heir.campaign).player is None


def test_links_and_pictures_lead_to_the_new_campaigns_own(gm, player, aldric):
    inn = gm.do(write_page, title="Inn", audience="everyone")
    body = f"[[Inn]] [[{aldric.name}]] {pictures_upload.markdown(upload(player, 'blue'))}"
    player.do(write_page, title="Tale", body=body, parent=inn)
    heir = imported(exported(gm))
    inn, tale = Page.objects.filter(campaign=heir.campaign).order_by("pk")
    hero, picture = (model.objects.get(campaign=heir.campaign) for model in (Character, Picture))
    assert {link.target for link in tale.links.all()} == {f"page:{inn.pk}", f"character:{hero.pk}"}
    assert tale.parent == inn
    assert picture.address in tale.body
    assert pictures_access.sees(heir.seat, picture)
    assert pictures.read(heir.campaign.pk, picture.name)


def test_a_missing_column_takes_its_default_and_an_unknown_one_is_passed_over(gm, aldric):
    def change(held):
        del held["characters"][0]["pack_dropped"], held["bouts"]
        held["characters"][0]["hat"] = "tall"

    heir = imported(edited(exported(gm), change))
    assert Character.objects.get(campaign=heir.campaign).name == aldric.name


def with_column(table, **columns):
    return lambda data: edited(data, lambda held: held[table][0].update(columns))


def with_line(**keys):
    return lambda data: edited(data, lambda held: held["events"][0]["lines"][0].update(keys))


def with_file(name, content):
    return lambda data: zipped(files(data) | {name: content})


def with_false_picture(data):
    name = hashlib.sha256(b"<svg/>").hexdigest()
    more = {f"pictures/{name}.webp": b"<svg/>"}
    return edited(data, lambda held: held["characters"][0].update(portrait=name), **more)


SPOILED = [
    (lambda data: data[: len(data) // 2], "cut short"),
    (with_file("campaign.json", "{}"), "does not match its checksum"),
    (with_file("manifest.json", '{"format": "delvekeep-campaign", "version": 3}'), "too new"),
    (with_file("../outside", ""), "leads outside itself"),
    (with_file("manifest.json", " " * 11 * pictures.MEGABYTE), "past the limit of 10 MB"),
    (with_column("characters", xp="many"), "xp is wrong"),
    (with_column("characters", name="A" * 500), "name is wrong"),
    (with_column("characters", name="A\0"), "no text may hold"),
    (with_column("characters", purse=99), "a row that purses lacks"),
    (with_column("characters", player=2), "a row that people lacks"),
    (with_column("characters", portrait="../1/x"), "lacks a picture"),
    (with_column("characters", attributes={"STR": 9}), "the rules refuse"),
    (with_column("characters", attributes={"STR": "high"}), "attributes holds a value of the wrong type"),
    (with_column("characters", edges=[{"edge": "Tough", "colour": 1}]), "edges holds"),
    (with_column("characters", god="Sun/Moon"), "god holds"),
    (with_column("items", where="nowhere"), "where holds"),
    (with_column("items", journey={"going": ["x"]}), "wrong type"),
    (with_column("items", truth=[{"plus": "many"}]), "an item with a wrong value"),
    (with_column("items", truth=["Dagger"]), "an item with a wrong value"),
    (with_column("events", lines=[{"text": 1}]), "wrong type"),
    (with_line(about="Aldric"), "wrong type"),
    (with_line(data={"xp": "many", "name": "Aldric"}), "wrong type"),
    (with_line(data={"xp": 5}), "wrong type"),
    (with_column("events", number=2), "clash"),
    (with_false_picture, "is refused"),
]


def test_a_bad_archive_is_refused_with_its_cause_and_nothing_is_written(gm, aldric, tmp_path):
    upload(gm, "green")
    data, before = exported(gm), (Event.objects.count(), sorted(tmp_path.rglob("*")))
    for spoil, cause in SPOILED:
        with pytest.raises(BadArchive, match=cause):
            imported(spoil(data))
    assert Campaign.objects.count() == 1
    assert (Event.objects.count(), sorted(tmp_path.rglob("*"))) == before


def test_a_gm_exports_as_a_job_and_someone_else_imports_the_download(group, gm, player):
    assert player.post("export_campaign").status_code == 403
    assert b"Export the campaign" in gm.get("downloads").content
    answer = gm.post("export_campaign")
    job = Job.objects.get(kind="export")
    assert answer["HX-Redirect"] == reverse("job", args=[job.pk])
    runner.run(job.pk, HANDLERS)
    job.refresh_from_db()
    assert player.client.get(job.result["url"]).status_code == 403
    data = b"".join(gm.client.get(job.result["url"]).streaming_content)

    def send(content):
        file = SimpleUploadedFile("campaign.zip", content)
        return group.outsider.client.post(reverse("import_campaign"), {"archive": file})

    assert b"cut short" in send(data[:100]).content
    page = send(data).url
    runner.run(Job.objects.get(kind="import").pk, HANDLERS)
    home = group.outsider.user.memberships.get(role="owner").campaign.get_absolute_url()
    assert f'href="{home}">Open the campaign' in group.outsider.client.get(page).text
