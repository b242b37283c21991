import re

import pytest
from django.template.loader import render_to_string
from django.test import Client

from accounts.actions import reset_path
from accounts.models import User
from delvekeep.tasks import sweep_jobs
from tests.accounts.conftest import PASSWORD, sign_in, signed_in

NEW = {"password1": "a fresh wax candle", "password2": "a fresh wax candle"}


def test_letter_case_does_not_matter_in_any_script(client, olga):
    sign_in(client, "ОЛЬГА")
    assert signed_in(client)


def test_five_wrong_passwords_lock_an_account_whatever_the_address_host_or_spelling(client, olga):
    for number, host in enumerate(["localhost", "127.0.0.1"] * 2 + ["localhost:81"]):
        name = "Ольга" + "\u200d" * number
        page = sign_in(client, name, "wrong", REMOTE_ADDR=f"192.0.2.{number}", HTTP_HOST=host)
        assert "do not match" in page.text
    assert "Too many failed attempts" in sign_in(client, "Ольга").text
    assert not signed_in(client)


def test_wrong_passwords_elsewhere_do_not_lock_out_a_browser_that_has_signed_in(client, olga):
    sign_in(client, "Ольга")
    client.post("/accounts/logout/")
    elsewhere = Client(REMOTE_ADDR="192.0.2.1")
    sign_in(elsewhere, User.objects.create_user("Tom", password=PASSWORD).username)
    elsewhere.post("/accounts/logout/")
    for _ in range(5):
        sign_in(elsewhere, "Ольга", "wrong")
    assert "Too many failed attempts" in sign_in(elsewhere, "Ольга").text
    assert not signed_in(client)
    sign_in(client, "ольга")
    assert signed_in(client)
    client.post("/accounts/logout/")
    for _ in range(5):
        sign_in(client, "Ольга", "wrong")
    assert "Too many failed attempts" in sign_in(client, "Ольга").text


def test_a_signed_out_visitor_is_sent_to_sign_in(client):
    assert client.get("/site/").url == "/accounts/login/?next=/site/"


@pytest.mark.parametrize("header", ["HX-Current-URL", "Referer"])
def test_a_signed_out_script_is_told_to_sign_in_and_return_to_its_page(client, header):
    response = client.get("/site/", headers={"HX-Request": "true", header: "http://testserver/c/1/"})
    assert (response.status_code, response["HX-Redirect"]) == (401, "/accounts/login/?next=/c/1/")


def test_session_and_user_cost_two_queries(client, olga, django_assert_max_num_queries):
    client.force_login(olga)
    with django_assert_max_num_queries(2):
        assert client.get("/accounts/email/").status_code == 200


def test_changing_the_password_signs_other_browsers_out(client, olga):
    other = Client()
    sign_in(other, "Ольга")
    sign_in(client, "Ольга")
    client.post("/accounts/password/change/", {"oldpassword": PASSWORD, **NEW})
    assert client.get("/accounts/email/").status_code == 200
    assert other.get("/accounts/email/").status_code == 302


def test_a_reset_link_works_once(client, olga):
    link = reset_path(olga)
    client.post(client.get(link).url, NEW)
    sign_in(client, "Ольга", NEW["password1"])
    assert signed_in(client)
    assert "has been used" in Client().get(link, follow=True).text


def test_without_e_mail_the_reset_page_names_the_command(client, olga, mailoutbox):
    assert "delvekeep reset-link" in client.post("/accounts/password/reset/", {"email": olga.email}).text
    assert not mailoutbox


def test_a_reset_link_goes_only_to_the_current_address(client, settings, mailoutbox):
    settings.SENDS_EMAIL = settings.OPEN_SIGNUP = True
    details = {"username": "ann", "password1": PASSWORD, "password2": PASSWORD, "email": "old@example.org"}
    client.post("/accounts/signup/", details)
    assert "not your password" in client.post("/accounts/email/", {"email": "", "password": "wrong"}).text
    client.post("/accounts/email/", {"email": "New@example.org", "password": PASSWORD})
    stranger = Client()
    for address in ("old@example.org", "new@example.org"):
        page = stranger.post("/accounts/password/reset/", {"email": address}, follow=True)
        assert "Check your e-mail" in page.text
    sweep_jobs()
    [mail] = mailoutbox
    assert mail.to == ["new@example.org"]
    assert "Set password" in stranger.get(re.search(r"http\S+", mail.body)[0], follow=True).text


@pytest.mark.parametrize("path", ["/accounts/owner/a%00b/", "/accounts/login/?next=%00"])
def test_nul_in_an_address_is_a_bad_request(client, path):
    assert client.get(path).status_code == 400


def test_nul_in_a_username_is_refused(client):
    assert "login" in sign_in(client, "a\0b").context["form"].errors


def test_pages_carry_a_strict_content_security_policy(client):
    policy = client.get("/accounts/login/")["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


def test_error_pages_look_like_the_rest():
    client = Client(enforce_csrf_checks=True)
    pages = {
        "Nothing here": client.get("/no/such/page/").text,
        "gone stale": sign_in(client, "ann").text,
        "another name": client.get("/accounts/login/", HTTP_HOST="unknown.example").text,
        "Something broke": render_to_string("500.html"),
    }
    for words, page in pages.items():
        assert words in page
        assert 'rel="stylesheet"' in page
