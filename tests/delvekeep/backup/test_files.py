"""Backups as people bring them, and the folders that they restore into."""

from contextlib import nullcontext

import pytest

from accounts.models import User
from delvekeep.backup import read as backup_read, write as backup_write
from delvekeep.backup.restore import restore
from delvekeep.backup.schema import BackupError
from delvekeep.cli import main
from tests.delvekeep.backup.test_restoring import file, repack  # noqa: F401
from tests.rezipped import WAYS, under, unzipped, zipped


def test_a_backup_that_was_unzipped_and_zipped_again_restores(file, settings, tmp_path):  # noqa: F811
    file.write_bytes(WAYS["finder"](unzipped(file.read_bytes()), tmp_path))
    restore(file)
    assert User.objects.get().username == "gm"
    assert {path.name: path.read_bytes() for path in settings.MEDIA_ROOT.iterdir()} == {"a.webp": b"picture"}


@pytest.mark.slow
def test_every_way_of_zipping_it_again_passes_the_checks(file, tmp_path):  # noqa: F811
    held = unzipped(file.read_bytes())
    for way in WAYS.values():
        file.write_bytes(way(held, tmp_path))
        with backup_read.checked(file, None) as backup:
            assert backup.uploads == ["uploads/a.webp"]


def test_litter_that_an_earlier_release_backed_up_may_be_gone_or_changed(file, tmp_path):  # noqa: F811
    repack(file, {"uploads/.DS_Store": b"then", "uploads/Thumbs.db": b"then"}, sealed=True)
    repack(file, {"uploads/.DS_Store": b"now", "uploads/Thumbs.db": None})
    assert restore(file).uploads == ["uploads/a.webp"]


def test_what_is_really_wrong_with_a_zipped_folder_is_named(file):  # noqa: F811
    held = unzipped(file.read_bytes())
    for data, cause in [
        (under("site/", held | {"tables/accounts_user.jsonl": b""}), "does not match its checksum"),
        (
            {name: data for name, data in held.items() if name != backup_write.MANIFEST},
            "backup.json is missing",
        ),
        ({"site.zip": zipped(held)}, "holds another zip file"),
        ({"Copy/manifest.json": b"{}", "Copy/campaign.json": b"{}"}, "imported in the browser"),
    ]:
        file.write_bytes(zipped(data))
        with pytest.raises(BackupError, match=cause):
            restore(file)


def test_the_command_sets_no_limit_of_its_own_unless_asked(monkeypatch):
    limits = []

    def record(path, most_bytes):
        limits.append(most_bytes)
        raise BackupError("Stopped here.")

    monkeypatch.setattr("delvekeep.cli.startup.ready_site", lambda migrate: nullcontext())
    monkeypatch.setattr("delvekeep.cli.restore.alone", nullcontext)
    monkeypatch.setattr("delvekeep.cli.restore.restore", record)
    for options in ([], ["--max-gb", "3"]):
        with pytest.raises(BackupError):
            main(["restore", "site.zip", *options])
    assert limits == [None, 3 * 2**30]


def test_a_large_backup_needs_no_option_but_a_bomb_is_refused(file, monkeypatch):  # noqa: F811
    monkeypatch.setattr(backup_read, "ALWAYS_ALLOWED", 1000)
    whole = file.read_bytes()
    file.write_bytes(zipped(unzipped(whole) | {"uploads/big": bytes(2**24)}))
    with pytest.raises(BackupError, match="past the limit"):
        restore(file)
    file.write_bytes(whole)
    assert restore(file).uploads
