import os
import socket
import subprocess
import sys

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.test import Client

from delvekeep import environment, passwords

SIGN_IN = "/accounts/login/"


def test_a_site_with_an_https_address_passes_the_deployment_checks(tmp_path):
    site = {"DELVEKEEP_DATA": str(tmp_path), "DELVEKEEP_URL": "https://delve.example.org"}
    check = ["check", "--deploy", "--fail-level", "WARNING", "--settings", "delvekeep.settings"]
    done = subprocess.run(
        [sys.executable, "-m", "django", *check], env=os.environ | site, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert "no issues (2 silenced)" in done.stdout


def test_an_unknown_host_is_told_which_settings_would_let_it_in(client):
    page = client.get(SIGN_IN, HTTP_HOST="laptop.example:8000")
    assert page.status_code == 400
    assert "DELVEKEEP_URL=http://laptop.example:8000<" in page.text
    assert "DELVEKEEP_HOSTS=laptop.example<" in page.text


def test_a_host_that_is_no_name_is_not_repeated(client):
    page = client.get(SIGN_IN, HTTP_HOST="two words")
    assert page.status_code == 400
    assert "two words" not in page.text


def test_a_form_from_an_unknown_address_is_told_which_settings_would_let_it_in(db):
    page = Client(enforce_csrf_checks=True).post(SIGN_IN, HTTP_ORIGIN="https://tunnel.example")
    assert page.status_code == 403
    for words in ("https://tunnel.example", "DELVEKEEP_URL", "DELVEKEEP_TRUSTED_ORIGINS"):
        assert words in page.text


def test_an_unknown_proxy_is_named_where_it_would_be_redirected_for_ever(client, settings):
    settings.SECURE_SSL_REDIRECT = True
    assert client.get(SIGN_IN).status_code == 301
    page = client.get(SIGN_IN, HTTP_X_FORWARDED_PROTO="https", REMOTE_ADDR="192.0.2.7")
    assert page.status_code == 400
    assert "add 192.0.2.7 to DELVEKEEP_PROXIES" in page.text


def test_each_site_makes_its_own_passwords_and_keeps_them(tmp_path_factory):
    def generated(folder):
        passwords.generate(folder)
        return {path.read_text() for path in folder.iterdir()}

    ours, theirs = tmp_path_factory.mktemp("ours"), tmp_path_factory.mktemp("theirs")
    first = generated(ours)
    assert len(first) == 3
    assert generated(ours) == first
    assert not generated(theirs) & first


def test_passwords_may_come_from_files(tmp_path, monkeypatch):
    (tmp_path / "password").write_text("p@ss/word\n")
    monkeypatch.setenv("DATABASE_URL", "postgres://ann@localhost:5432/keep")
    monkeypatch.setenv("REDIS_URL", "redis://localhost:6379/0")
    for name in ("DATABASE_PASSWORD_FILE", "REDIS_PASSWORD_FILE"):
        monkeypatch.setenv(name, str(tmp_path / "password"))
    database = environment.database(tmp_path, connections=1)
    assert (database["USER"], database["PASSWORD"]) == ("ann", "p@ss/word")
    assert environment.redis_url() == "redis://:p%40ss%2Fword@localhost:6379/0"
    (tmp_path / "password").unlink()
    with pytest.raises(ImproperlyConfigured, match="REDIS_PASSWORD_FILE"):
        environment.redis_url()


def test_wrong_passwords_are_still_counted_while_redis_is_down(client, settings, db):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        location = f"redis://127.0.0.1:{deaf.getsockname()[1]}/0"
        settings.CACHES = {"default": {"BACKEND": "plumbing.cache.SharedCache", "LOCATION": location}}
        pages = [client.post(SIGN_IN, {"login": "ann", "password": "wrong"}).text for _ in range(6)]
    assert "Too many" not in pages[0]
    assert "Too many" in pages[-1]
