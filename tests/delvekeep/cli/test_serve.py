import re
import shutil
import socket
import subprocess
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlencode, urlsplit

import pytest

from tests.delvekeep.cli.server import command, environment, fresh_database, new_site, serving

CSRF = "c" * 32


def ask(site, path, method="GET", **options):
    with closing(HTTPConnection("127.0.0.1", site.port, timeout=20)) as connection:
        connection.request(method, path, **options)
        response = connection.getresponse()
        response.body = response.read()
        return response


def post(site, path, **fields):
    headers = {"Content-Type": "application/x-www-form-urlencoded", "Cookie": f"csrftoken={CSRF}"}
    return ask(site, path, "POST", body=urlencode({"csrfmiddlewaretoken": CSRF, **fields}), headers=headers)


@pytest.fixture(scope="module")
def site(django_db_setup, tmp_path_factory):
    with new_site(tmp_path_factory.mktemp("serve") / "data") as running:
        yield running


@pytest.fixture
def redis_url(tmp_path):
    if not shutil.which("redis-server"):
        pytest.skip("This test needs Redis on PATH. On Debian: sudo apt install redis-server")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    arguments = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with subprocess.Popen(arguments, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert any("Ready to accept" in line for line in server.stdout)
            yield f"redis://127.0.0.1:{port}/0"
        finally:
            server.terminate()


def test_health_answers_under_any_name_but_pages_do_not(site):
    assert ask(site, "/healthz", headers={"Host": "unknown.example"}).status == 200
    assert ask(site, "/accounts/login/", headers={"Host": "unknown.example"}).status == 400


def test_style_sheets_are_compressed_and_cached_for_good(site):
    sheet = re.search(r'/static/[^"]+\.css', ask(site, "/accounts/login/").body.decode())[0]
    response = ask(site, sheet, headers={"Accept-Encoding": "gzip"})
    assert response.headers["Content-Encoding"] == "gzip"
    assert "immutable" in response.headers["Cache-Control"]


def test_a_body_without_a_length_is_refused(site):
    with socket.create_connection(("127.0.0.1", site.port), timeout=20) as client:
        client.sendall(
            b"POST /accounts/login/ HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\n"
            b"3\r\na=b\r\n0\r\n\r\n"
        )
        assert client.recv(100).startswith(b"HTTP/1.1 411")


def test_a_port_in_use_is_named(site):
    done = command("serve", "--port", str(site.port), env=site.env)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr == f"delvekeep: Port {site.port} is already in use. Choose another with --port.\n"


def test_an_unknown_account_gets_no_reset_link(site):
    done = command("reset-link", "nobody", env=site.env)
    assert (done.returncode, done.stderr) == (2, "delvekeep: No account is named 'nobody'.\n")


@pytest.mark.slow
def test_a_site_from_its_first_command_to_a_restart(tmp_path):
    with fresh_database() as database:
        done = command("demo", env=environment(tmp_path / "data", **database))
        assert done.returncode == 0, done.stderr
        gm, password = re.search(r"GM +(\S+) +(\S+)", done.stdout).groups()
        with serving(tmp_path / "data", **database) as site:
            assert post(site, "/accounts/login/", login=gm, password=password).status == 302
            link = urlsplit(site.owner_link).path
            assert post(site, link, username="Zoë", password1=password, password2=password).status == 302
            reset = site.run("reset-link", "zoë")["link"]
            assert reset.startswith(site.url)
            assert site.stop() == 0
            site.start()
            assert site.owner_link is None
            assert ask(site, urlsplit(reset).path).headers["Location"].endswith("-set-password/")
    assert (site.folder / "secret-key").stat().st_mode & 0o777 == 0o600


@pytest.mark.slow
def test_processes_that_share_redis_share_the_sign_in_limit(tmp_path, redis_url):
    folder = tmp_path / "data"
    with (
        fresh_database() as database,
        serving(folder, REDIS_URL=redis_url, **database) as first,
        serving(folder, REDIS_URL=redis_url, **database) as second,
    ):
        pages = [post(site, "/accounts/login/", login="ann", password="x") for site in [first, second] * 3]
    assert [b"Too many failed attempts" in page.body for page in pages] == [False] * 5 + [True]
