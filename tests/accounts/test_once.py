"""Plain forms that are sent twice."""

import re
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.urls import reverse

from accounts import once
from accounts.models import ApiToken, SentForm, User
from campaign.models import Campaign
from plumbing.models import Job


@pytest.fixture
def owner(db):
    client = Client(enforce_csrf_checks=True)
    client.force_login(User.objects.create_user("owner", is_site_owner=True))
    return client


def filled(client, **fields):
    """With the token of a page that was opened just now."""
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', client.get("/").text)[1]
    return {"csrfmiddlewaretoken": token, **fields}


def test_a_repeat_leads_where_the_first_did_and_a_fresh_page_starts_another_campaign(owner):
    url, form = reverse("new_campaign"), filled(owner, name="Twice")
    first = owner.post(url, form)
    Campaign.objects.update(name="Renamed since")
    again = owner.post(url, form, follow=True)
    assert again.redirect_chain == [(first.url, 302)] and "done only once" in again.text
    assert Campaign.objects.count() == 1
    for _ in range(2):
        owner.post(url, filled(owner, name="Twice"))
    assert Campaign.objects.count() == 3


def test_a_demo_is_loaded_once(owner):
    form = filled(owner, game="pool")
    assert "The demo is ready" in owner.post(reverse("load_demo"), form).text
    assert owner.post(reverse("load_demo"), form).url == reverse("table", args=[Campaign.objects.get().pk])


def test_a_resend_does_not_bring_back_a_revoked_token_or_show_its_secret(owner):
    url, form = reverse("account_tokens"), filled(owner, name="Bot")
    assert "dk_" in owner.post(url, form).text
    ApiToken.objects.all().delete()
    assert "dk_" not in owner.post(url, form, follow=True).text
    assert not ApiToken.objects.exists()


def test_a_backup_is_asked_for_once_even_if_the_first_has_finished(owner):
    form = filled(owner)
    for _ in range(2):
        owner.post(reverse("backups"), form)
        Job.objects.update(state=Job.State.DONE)
    assert Job.objects.count() == 1


def test_a_refused_form_may_be_sent_again(owner):
    url = reverse("account_tokens")
    owner.post(url, filled(owner, name="Bot"))
    form = filled(owner, name="Bot")
    refused = owner.post(url, form)
    assert "You have a token of that name" in refused.text and "form_sent" not in refused.cookies
    ApiToken.objects.all().delete()
    assert "dk_" in owner.post(url, form).text


def test_files_are_told_apart_by_what_they_hold_and_reach_the_view_whole(rf):
    def digest(content):
        request = rf.post("/", {"archive": SimpleUploadedFile("a.zip", content)})
        request.user = User(pk=1)
        found = once._digest(request)
        assert request.FILES["archive"].read() == content
        return found

    assert digest(b"one") == digest(b"one") != digest(b"two")


def test_nothing_is_kept_of_a_form_that_holds_a_password(owner):
    form = filled(owner, password1="a long new phrase", password2="a long new phrase")
    assert owner.post(reverse("account_set_password"), form).status_code == 302
    assert not SentForm.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_requests_at_the_same_moment_start_one_campaign(owner):
    form, together = filled(owner, name="At once", setting="on"), Barrier(4)

    def send(_):
        client = Client(enforce_csrf_checks=True)
        client.cookies.update(owner.cookies)
        together.wait()
        try:
            return client.post(reverse("new_campaign"), form).url
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        answers = set(pool.map(send, range(4)))
    assert answers == {Campaign.objects.get().get_absolute_url()}
