"""Import, export, backup, purging and deleting an account, beside other writers and through crashes."""

import os
import re
import stat
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import timedelta
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.urls import reverse
from django.utils import timezone

from campaign import pictures
from campaign.chat.actions import chat
from campaign.models import Campaign, Event, EventWords
from delvekeep import tasks
from delvekeep.archive import export_campaign, import_campaign, jobs as archive_jobs, staged
from delvekeep.backup import tables, write as backup
from delvekeep.deletion import anonymise, delete_account
from plumbing import batches
from plumbing.jobs import lane, queue as jobs
from plumbing.models import Job
from tests.cast import gather
from tests.delvekeep.archive.test_archive import exported, files, folders, upload, with_column  # noqa: F401
from tests.heavy import add_events, heavy_campaign, line
from world.models import Page


class Killed(BaseException):
    pass


def kill(*args):
    raise Killed


def send(person, data):
    answer = person.client.post(reverse("import_campaign"), {"archive": SimpleUploadedFile("old.zip", data)})
    job = Job.objects.latest("pk")
    assert answer.url == reverse("job", args=[job.pk])
    return job


def sweep():
    Job.objects.update(next_try=timezone.now())
    tasks.sweep_jobs()


def stored(tmp_path):
    found = sorted(path for path in tmp_path.rglob("*") if path.is_file())
    return Campaign.objects.count(), Event.objects.count(), Page.objects.count(), found


def elsewhere(work):
    """On a connection of its own. It times out if this thread holds the lock."""

    def run():
        try:
            return work()
        finally:
            connection.close()

    pool = ThreadPoolExecutor(1)
    try:
        return pool.submit(run).result(10)
    finally:
        pool.shutdown(wait=False)


@pytest.fixture
def live(transactional_db, settings):
    settings.DICE_SEED = 1
    return gather()


@contextmanager
def rows_written():
    """How many rows each transaction wrote."""
    counts = [0]

    def close():
        counts.append(0)

    def count(execute, sql, params, many, context):
        result = execute(sql, params, many, context)
        if re.match("INSERT|UPDATE|DELETE", sql):
            counts[-1] += max(context["cursor"].rowcount, sql.count("), (") + 1)
            connection.on_commit(close)
        return result

    with connection.execute_wrapper(count):
        yield counts


def test_an_import_is_seen_by_nobody_until_it_is_whole_and_others_write_meanwhile(live):
    heavy_campaign(live.gm, events=1200, pages=20)
    data, heir, heard = exported(live.gm), live.outsider, []

    def look():
        live.player.do(chat, "Still here")
        pages = [heir.client.get(each.get_absolute_url()) for each in Campaign.objects.order_by("pk")[1:]]
        return [page.status_code for page in pages], "Under Khazan" in heir.client.get("/").text

    def progress(done, total):
        heard.append(done)
        if done > 50 and not seen:
            seen.append(elsewhere(look))

    seen = []
    with rows_written() as counts:
        campaign = import_campaign(heir.user, BytesIO(data), progress)
    assert seen == [([404], False)]
    assert heard == sorted(heard) and len(set(heard)) > 10
    assert max(counts) < 1000 < sum(counts)
    assert heir.client.get(campaign.get_absolute_url()).status_code == 200


def test_an_export_is_of_one_moment_and_keeps_no_writer_waiting(live):
    upload(live.gm, "red")
    doomed, before, out = upload(live.gm, "blue"), files(exported(live.gm)), BytesIO()

    def meddle():
        live.player.do(chat, "Too late")
        Page.objects.create(campaign=live.campaign, title="Too late")
        pictures.remove(live.campaign.pk, doomed.name)

    export_campaign(live.gm.user, live.campaign.pk, out, lambda done, total: done or elsewhere(meddle))
    assert files(out.getvalue()) == before != files(exported(live.gm))


def test_a_backup_is_of_one_moment_and_keeps_no_writer_waiting(live, tmp_path, monkeypatch):
    lines, said = tables.lines, []

    def meddling(model):
        said or said.append(elsewhere(lambda: live.player.do(chat, "Too late")))
        return lines(model)

    monkeypatch.setattr(tables, "lines", meddling)
    backup.write(tmp_path / "site.zip")
    assert b"Too late" not in files((tmp_path / "site.zip").read_bytes())["tables/campaign_event.jsonl"]
    elsewhere(lambda: live.player.do(chat, "And after"))
    assert live.gm.reads()[-2:] == ["Too late", "And after"]


def test_an_account_is_deleted_and_a_campaign_purged_in_short_transactions(live):
    add_events(live.gm, [[line("A word for friend.")]] * 1100)
    with rows_written() as counts:
        delete_account.delete_account(live.friend.user)
        assert not EventWords.objects.filter(others__contains="friend").exists()
        assert not EventWords.objects.filter(digest__contains="friend").exists()
        Campaign.objects.update(deleted_at=timezone.now() - timedelta(days=31))
        tasks.purge_campaigns()
    assert not Campaign.objects.exists()
    assert max(counts) < 1000 < sum(counts)


def test_a_turn_is_followed_by_a_pause_as_long_for_the_writers_of_other_processes(live, monkeypatch):
    clock, pauses = iter([5.0, 5.25]), []
    fake = type("Time", (), {"monotonic": lambda: next(clock), "sleep": pauses.append})
    monkeypatch.setattr(batches, "time", fake)
    with batches.turn():
        pass
    assert pauses == ([0.25] if connection.vendor == "sqlite" else [])


def test_deleting_an_account_is_finished_after_a_restart(gm, friend, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(anonymise, "_anonymise", kill)
        delete_account.delete_account(friend.user)
    gm.do(chat, "A new friend has the name.")
    sweep()
    assert [text for text in gm.reads() if "friend" in text] == ["A new friend has the name."]
    assert list(Job.objects.values_list("state", "arguments")) == [("done", {})]


def test_an_import_that_fails_halfway_leaves_nothing_and_offers_another_file(group, gm, aldric, tmp_path):
    data, before = with_column("events", number=2)(exported(gm)), stored(tmp_path)
    job = send(group.outsider, data)
    sweep()
    for address in ("/", reverse("job", args=[job.pk])):
        text = group.outsider.client.get(address).text
        assert "clash" in text and "Choose a file" in text and "Try again" not in text
    assert stored(tmp_path) == before


@pytest.mark.parametrize("where", [(staged, "publish"), (archive_jobs, "_welcome")], ids=["before", "after"])
def test_an_import_that_is_killed_around_its_last_write_makes_one_campaign(
    group, gm, tmp_path, monkeypatch, where
):
    upload(gm, "red")
    data = exported(gm)
    send(group.outsider, data)
    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(*where, kill)
        patch.setattr(staged, "discard", kill)
        sweep()
    assert Campaign.objects.count() == 2
    sweep()
    assert Job.objects.get().state == "done"
    assert group.outsider.user.memberships.get().campaign == Campaign.objects.exclude(pk=gm.campaign.pk).get()
    assert [path.suffix for path in stored(tmp_path)[-1]] == [".webp", ".webp"]


def test_the_purge_erases_what_a_killed_command_left_but_not_an_import_under_way(gm, tmp_path, monkeypatch):
    upload(gm, "red")
    data, before = exported(gm), stored(tmp_path)
    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(staged, "publish", kill)
        patch.setattr(staged, "discard", kill)
        import_campaign(gm.user, BytesIO(data))
    tasks.purge_campaigns()
    left = Campaign.objects.exclude(pk=gm.campaign.pk).get()
    later = timezone.now() + staged.GRACE
    monkeypatch.setattr(timezone, "now", lambda: later)
    tasks.purge_campaigns()
    assert stored(tmp_path) == before
    with pytest.raises(staged.Abandoned):
        staged.publish(left, gm.user)


def test_an_upload_is_kept_only_while_its_job_needs_it(gm, tmp_path):
    waiting, lost = (send(gm, exported(gm)) for _ in range(2))
    lost.delete()
    for path in tmp_path.glob("imports/*"):
        os.utime(path, (0, 0))
    tasks.purge_campaigns()
    assert [path.name for path in tmp_path.glob("imports/*")] == [waiting.arguments["file"]]


@pytest.mark.parametrize("kind", ["export", "backup"])
def test_a_file_and_then_its_name_are_synced_before_the_job_is_done(
    gm, tmp_path, settings, monkeypatch, kind
):
    settings.BACKUP_DIR, synced = tmp_path / "backups", []

    def fsync(descriptor):
        named = any(tmp_path.glob(f"{kind}s/[!.]*.zip"))
        synced.append(("folder" if stat.S_ISDIR(os.fstat(descriptor).st_mode) else "file", named))

    monkeypatch.setattr(os, "fsync", fsync)
    jobs.enqueue(kind, {"kind": "manual"}, asked_by=gm.user, campaign_id=gm.campaign.pk)
    sweep()
    assert synced == [("folder", False), ("file", False), ("folder", True)]


def test_mail_does_not_wait_behind_an_import(live, monkeypatch):
    began, go_on = threading.Event(), threading.Event()
    monkeypatch.setattr(lane, "_started", threading.Event())
    monkeypatch.setitem(tasks.HANDLERS, "import", lambda job: began.set() or (go_on.wait(10) and None))
    monkeypatch.setitem(tasks.HANDLERS, "reset_mail", lambda job: None)
    lane.start()
    jobs.enqueue("import")
    assert began.wait(10)
    jobs.enqueue("reset_mail")
    states, over = dict(Job.objects.values_list("kind", "state")), threading.Event()
    go_on.set()
    lane.run(over.set)
    assert over.wait(10)
    assert states == {"import": "running", "reset_mail": "done"}
