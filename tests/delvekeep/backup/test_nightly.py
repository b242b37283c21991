import pytest

from accounts.actions import make_owner
from delvekeep import tasks
from delvekeep.backup import folder
from plumbing.models import Job


def run_jobs():
    for job in Job.objects.filter(kind="backup"):
        tasks.run_job(job.pk)


def test_one_backup_is_taken_a_night_and_only_the_oldest_of_its_kind_go(group, settings):
    settings.BACKUPS_KEPT = 2
    settings.BACKUP_DIR.mkdir()
    names = ["20200101-040000-nightly", "20200102-040000-nightly", "20190101-040000-upgrade", "mine"]
    earlier = [settings.BACKUP_DIR / f"delvekeep-{name}.zip" for name in names]
    for path in earlier:
        path.touch()
    for _ in range(2):
        tasks.queue_backup()
        run_jobs()
    assert Job.objects.get(kind="backup").state == Job.State.DONE
    assert [path.exists() for path in earlier] == [False, True, True, True]
    assert folder.kept()[0].size > 0


def test_a_site_with_no_campaign_takes_none(db):
    tasks.queue_backup()
    assert not Job.objects.exists()


def test_nightly_backups_can_be_turned_off(group, settings):
    settings.NIGHTLY_BACKUPS = False
    tasks.queue_backup()
    assert not Job.objects.filter(kind="backup").exists()


@pytest.mark.parametrize(("blocked", "shown"), [(False, "On request"), (True, "Cannot write a backup")])
def test_the_sites_owner_backs_up_now_and_sees_how_it_went(gm, settings, blocked, shown):
    assert gm.client.post("/site/backups/").status_code == 403
    make_owner(gm.user)
    if blocked:
        settings.BACKUP_DIR.touch()
    assert "Backing up" in gm.client.post("/site/backups/", follow=True).text
    run_jobs()
    assert shown in gm.client.get("/site/backups/").text
