"""Archives as people bring them: zipped again, damaged, or some other file altogether."""

import json
import shutil
import tracemalloc
from io import BytesIO
from types import SimpleNamespace
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZIP_LZMA, ZipFile

import pytest

from campaign.models import Campaign
from delvekeep.archive import BadArchive, container, row_stream
from plumbing import zips
from tests.delvekeep.archive.test_archive import exported, folders, imported, sealed, upload  # noqa: F401
from tests.rezipped import WAYS, under, unzipped, zipped


@pytest.fixture
def held(gm, aldric):
    upload(gm, "green")
    return unzipped(exported(gm))


def test_an_archive_that_was_unzipped_and_zipped_again_imports_the_same(held, tmp_path):
    for name, way in WAYS.items():
        assert unzipped(exported(imported(way(held, tmp_path)))) == held, name


def without(held, start):
    return {name: data for name, data in held.items() if not name.startswith(start)}


def with_header(held, **fields):
    out = BytesIO()
    with ZipFile(out, "w") as archive:
        for name, data in held.items():
            archive.writestr(name, data)
            for field, value in fields.items():
                setattr(archive.getinfo(name), field, value)
    return out.getvalue()


def test_what_is_really_wrong_with_a_zipped_folder_is_named(held):
    content = held["campaign.json"]
    for data, cause in [
        (zipped(under("Copy/", without(held, "pictures"))), "incomplete: 'pictures/.* is missing"),
        (zipped(under("Copy/", without(held, "manifest"))), "incomplete: 'manifest.json' is missing"),
        (zipped(under("Copy/", held | {"campaign.json": content + b" "})), "does not match its checksum"),
        (zipped(under("Copy/", held | {"notes.txt": b""})), "does not belong in one: 'notes.txt'"),
        (zipped(under("Copy/", held) | {"notes.txt": b""}), "'notes.txt' beside the folder 'Copy/'"),
        (zipped(under("One/", held) | under("Two/", held)), "several folders"),
        (zipped(under("..\\", held)), "leads outside itself"),
        (zipped({"Copy.zip": zipped(held)}), "holds another zip file"),
        (zipped({"site/backup.json": b"{}"}), "a backup of a whole site"),
        (zipped({"word/document.xml": b""}), "not a campaign archive"),
        (with_header(held, flag_bits=1), "locked with a password"),
        (with_header(held, compress_type=9), "packed by a method"),
        (with_header(held).replace(b"Aldric", b"Aldrik"), "damaged .* 'campaign.json'"),
    ]:
        with pytest.raises(BadArchive, match=cause):
            imported(data)
    assert Campaign.objects.count() == 1


def test_content_that_is_not_a_campaign_is_refused(held):
    content = held["campaign.json"]
    for text, cause in [
        (b"", "not valid JSON"),
        (content[:-3], "not valid JSON"),
        (content + b"{}", "not valid JSON"),
        (content.replace(b"Aldric", b"Aldr\xffc"), "not valid JSON"),
        (b"[]", "holds no campaign"),
        (b'{"tables": {}}', "holds no campaign"),
        (b'{"tables": {"clock": [], "clock": []}}', "repeats a key"),
        (b'{"tables": {"hats": []}}', "too new"),
        (b'{"tables": {"clock": {}}}', "a list of rows"),
        (b'{"campaign": ' + b"[" * 40, "nested too deeply"),
        (b'{"campaign": 1e30}', "too large"),
    ]:
        with pytest.raises(BadArchive, match=cause):
            imported(sealed({"campaign.json": text}))


def test_an_export_is_of_a_version_that_the_first_release_refuses(held):
    assert json.loads(held["manifest.json"])["version"] == 2


def test_a_bomb_is_refused_from_its_declared_size_or_its_first_oversized_value(held, monkeypatch):
    with pytest.raises(BadArchive, match=r"past the limit of 2\.0"):
        imported(with_header(held, file_size=2**31))
    with pytest.raises(BadArchive, match="a value of over 16 MB"):
        imported(sealed({"campaign.json": b'{"campaign": "' + b"a" * 17 * 2**20 + b'"}'}))
    monkeypatch.setattr(row_stream, "MOST_ROW_MB", 1)
    with pytest.raises(BadArchive, match="one row would take over 1 MB"):
        imported(sealed({"campaign.json": b'{"campaign": [' + b"[]," * 2**20}))


@pytest.mark.parametrize("method", [ZIP_DEFLATED, ZIP_LZMA, pytest.param(ZIP_BZIP2, marks=pytest.mark.slow)])
def test_a_file_that_understates_its_size_is_not_unpacked_into_memory(method):
    # bzip2 gives a whole block at once, and a block of zeros is 46 MB.
    megabytes, out = (400 if method == ZIP_BZIP2 else 40), BytesIO()
    with ZipFile(out, "w", method) as archive:
        with archive.open("manifest.json", "w") as member:
            for _ in range(megabytes):
                member.write(bytes(2**20))
        archive.getinfo("manifest.json").file_size = 10
    tracemalloc.start()
    try:
        with pytest.raises(zips.BadZip, match="damaged"):
            zips.Zip(out, "manifest.json", 100).digest("manifest.json")
        assert tracemalloc.get_traced_memory()[1] < megabytes * 2**20 * 0.75
    finally:
        tracemalloc.stop()


def test_an_archive_that_would_fill_the_disk_is_refused(held, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=1000))
    with pytest.raises(BadArchive, match="disk lacks the room"):
        container.Container(BytesIO(zipped(held)))
