import threading
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import User
from delvekeep import tasks
from plumbing.jobs import queue as jobs, runner
from plumbing.models import Job


@pytest.fixture
def ask(gm, monkeypatch):
    def enqueue(handler):
        monkeypatch.setitem(tasks.HANDLERS, "chore", handler)
        return jobs.enqueue("chore", asked_by=gm.user)

    return enqueue


def hopeless(job):
    raise jobs.JobFailed("The disk is full.")


def test_a_job_runs_after_the_commit_and_its_page_links_to_the_result(
    ask, gm, player, django_capture_on_commit_callbacks
):
    with django_capture_on_commit_callbacks(execute=True):
        page = f"/jobs/{ask(lambda job: {'url': '/made/', 'label': 'Download'}).pk}/"
        assert "every 2s" in gm.client.get(page).text
    text = gm.client.get(page).text
    assert 'href="/made/">Download' in text
    assert "every 2s" not in text
    assert player.client.get(page).status_code == player.client.post(page + "again/").status_code == 404


def test_an_error_is_retried_ever_more_slowly_and_then_shown_without_its_details(ask, gm, later):
    job, waits = ask(lambda job: 1 / 0), []
    for _ in runner.BACK_OFF:
        later()
        job.refresh_from_db()
        waits.append(job.next_try)
    tasks.sweep_jobs()
    assert waits[-1] - waits[0] > timedelta(minutes=59)
    assert Job.objects.get().state == "waiting"
    later()
    text = gm.client.get("/").text
    assert runner.UNEXPECTED in text
    assert "division" not in text


def test_a_failure_is_shown_to_whoever_asked_who_can_try_again(ask, gm, player, later, monkeypatch):
    job = ask(hopeless)
    later()
    assert "The disk is full." in gm.client.get("/").text
    assert "The disk is full." not in player.client.get("/").text
    monkeypatch.setitem(tasks.HANDLERS, "chore", lambda job: None)
    gm.client.post(f"/jobs/{job.pk}/again/")
    later()
    assert Job.objects.get().state == "done"


def test_a_scheduled_failure_goes_to_the_sites_owner_until_dismissed(gm, player, later):
    User.objects.filter(pk=player.user.pk).update(is_site_owner=True)
    job = jobs.enqueue("unheard_of")
    later()
    assert ["Unheard of" in each.client.get("/").text for each in (gm, player)] == [False, True]
    assert "Unheard of" not in player.client.post(f"/jobs/{job.pk}/dismiss/", follow=True).text


def test_a_second_worker_leaves_a_running_job_alone(ask, later):
    runs = []
    ask(lambda job: runs.append(job.attempts) or tasks.run_job(job.pk))
    later()
    assert runs == [1]


def test_a_job_whose_worker_died_is_run_again(ask, later):
    def die(job):
        if job.attempts == 1:
            raise SystemExit

    with pytest.raises(SystemExit):
        runner.run(ask(die).pk, tasks.HANDLERS)
    tasks.sweep_jobs()
    assert Job.objects.get().state == "running"
    later()
    assert Job.objects.get().state == "done"


def test_a_broker_that_hangs_and_fails_does_not_hold_up_whoever_asks(settings, monkeypatch):
    settings.CELERY_TASK_ALWAYS_EAGER = False
    answered, tried = threading.Event(), threading.Event()

    def hang(*args, **options):
        if answered.wait(20):
            tried.set()
        raise ConnectionError

    monkeypatch.setattr(tasks.run_job, "apply_async", hang)
    jobs.nudge(1)
    answered.set()
    assert tried.wait(20)


def test_only_old_finished_jobs_are_pruned(db):
    old = timezone.now() - timedelta(days=31)
    for state in Job.State:
        Job.objects.create(state=state, next_try=old)
    Job.objects.create(state="done")
    tasks.purge_campaigns()
    assert sorted(Job.objects.values_list("state", flat=True)) == ["done", "running", "waiting"]
