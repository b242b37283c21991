import hashlib
import json
import zipfile

import pytest
from django.apps import apps
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from accounts.models import User
from delvekeep import demo
from delvekeep.backup import schema, tables, write as backup
from delvekeep.backup.restore import restore
from delvekeep.backup.schema import BackupError
from delvekeep.cli import main
from plumbing import disk

MODELS = apps.get_models(include_auto_created=True)
USERS = "tables/accounts_user.jsonl"


def everything():
    return {model: list(model._base_manager.order_by("pk").values()) for model in MODELS}


def empty_the_site():
    for model in MODELS:
        tables.clear(model)
        tables.continue_ids(model, 1)


@pytest.fixture
def file(db, tmp_path, settings):
    User.objects.create_user("gm")
    picture = settings.MEDIA_ROOT / "a.webp"
    picture.parent.mkdir()
    picture.write_bytes(b"picture")
    backup.write(tmp_path / "site.zip")
    picture.unlink()
    User.objects.all().delete()
    return tmp_path / "site.zip"


def repack(file, files=None, *, sealed=False, **manifest):
    """`sealed` works the checksums out again, as someone who meant it would."""
    with zipfile.ZipFile(file) as archive:
        held = {name: archive.read(name) for name in archive.namelist()} | (files or {})
        comment = archive.comment
    listed = json.loads(held.pop("backup.json")) | manifest
    if sealed:
        listed["files"] = {name: hashlib.sha256(data).hexdigest() for name, data in held.items()}
    held["backup.json"] = json.dumps(listed, indent=1).encode()
    with zipfile.ZipFile(file, "w") as archive:
        for name, data in held.items():
            if data is not None:
                archive.writestr(name, data)
        archive.comment = hashlib.sha256(held["backup.json"]).hexdigest().encode() if sealed else comment


def test_every_row_comes_back_as_it_was_and_no_id_is_given_twice(db, tmp_path):
    demo.build()
    gone = User.objects.create_user("gone").pk
    User.objects.filter(pk=gone).delete()
    before = everything()
    backup.write(tmp_path / "site.zip")
    empty_the_site()
    restore(tmp_path / "site.zip", 2**30)
    assert everything() == before
    assert User.objects.create_user("next").pk > gone


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: file.write_bytes(file.read_bytes()[:-500]), "cut short"),
        (lambda file: repack(file, {USERS: b""}), "does not match its checksum"),
        (lambda file: repack(file, made_at="never"), "does not match its checksum"),
        (lambda file: repack(file, {"uploads/a.webp": None}), "is missing"),
        (lambda file: repack(file, {"uploads/b.webp": b""}), "was added"),
        (lambda file: repack(file, {"uploads/../../b": b""}, sealed=True), "outside itself"),
        (lambda file: repack(file, {"uploads/big": bytes(2**21)}, sealed=True), "past the limit of 1.0"),
        (lambda file: repack(file, version=2, sealed=True), "newer version"),
        (lambda file: repack(file, migrations=[["world", "9999_later"]], sealed=True), "newer version"),
        (lambda file: repack(file, migrations=7, sealed=True), "makes no sense"),
        (lambda file: repack(file, migrations=[["world", "0001_initial"]], sealed=True), "skips"),
        (lambda file: repack(file, {USERS: b"[" * 5000}, sealed=True), "rows do not fit"),
        (lambda file: repack(file, {USERS: b"[1]\n"}, sealed=True), "rows do not fit"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause_and_nothing_is_written(file, settings, spoil, cause):
    spoil(file)
    before = everything()
    with pytest.raises(BackupError, match=cause):
        restore(file, 2**20)
    assert everything() == before
    assert not list(settings.MEDIA_ROOT.iterdir())


def test_a_site_in_use_is_not_restored_over(file):
    User.objects.create_user("someone")
    with pytest.raises(BackupError, match="needs an empty one"):
        restore(file, 2**30)


def test_a_failed_backup_leaves_the_earlier_file_alone(file):
    before = file.read_bytes()
    with pytest.raises(OSError, match="full"), disk.whole_or_nothing(file):
        raise OSError("The disk is full")
    assert file.read_bytes() == before
    assert not list(file.parent.glob(".unfinished*"))


@pytest.fixture
def open_connection(db, monkeypatch):
    """A command would close the connection that holds the test's transaction."""
    monkeypatch.setattr(connection, "close", lambda: None)
    monkeypatch.setattr(connection, "close_pool", None, raising=False)


def test_a_backup_replaces_an_earlier_backup_and_no_other_zip(file, open_connection, capsys):
    User.objects.create_user("someone")
    other = file.with_name("campaign.zip")
    with zipfile.ZipFile(other, "w") as archive:
        archive.writestr("manifest.json", "{}")
    before = file.read_bytes(), other.read_bytes()
    assert (main(["backup", str(file)]), main(["backup", str(other)])) == (0, 2)
    assert "is not a backup" in capsys.readouterr().err
    assert (file.read_bytes() == before[0], other.read_bytes() == before[1]) == (False, True)


@pytest.mark.parametrize("args", ["serve", "demo", "reset-link gm", "backup a.zip", "restore a.zip"])
def test_every_command_refuses_a_database_from_a_newer_version(open_connection, capsys, args):
    MigrationRecorder(connection).record_applied("world", "9999_later")
    before = everything(), schema.applied()
    assert main(args.split()) == 2
    assert "newer version" in capsys.readouterr().err
    assert (everything(), schema.applied()) == before
