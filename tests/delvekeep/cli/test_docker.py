"""What the compose file and the image do, as far as that can be tried without Docker."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

import pytest
import yaml

from benchmarks.services import free_port
from delvekeep import environment as env
from delvekeep.cli import container
from delvekeep.cli.console import CommandError
from tests.delvekeep.cli.server import ROOT, command, environment, migrated, serving
from tests.delvekeep.cli.test_startup import assert_refused

SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]


@pytest.mark.parametrize(
    "typed", ["pa$s#1", "'pa$s#1'", '"pa$s#1"', "pa$s#1 # the key", "'pa$s#1'  # it's new", "pa$s#1\r"]
)
def test_a_line_of_the_env_file_means_the_same_however_it_is_quoted(monkeypatch, typed):
    assert SERVICES["web"]["env_file"][0]["format"] == "raw"
    assert "DELVEKEEP_CONTAINER=1" in (ROOT / "Dockerfile").read_text()
    monkeypatch.setenv("DELVEKEEP_CONTAINER", "1")
    monkeypatch.setenv("DELVEKEEP_SECRET_KEY", typed)
    assert env.text("DELVEKEEP_SECRET_KEY") == "pa$s#1"


def test_a_quoted_name_before_an_address_keeps_its_quotes(monkeypatch):
    monkeypatch.setenv("DELVEKEEP_CONTAINER", "1")
    monkeypatch.setenv("DELVEKEEP_EMAIL_FROM", '"Nurg, Inn" <inn@example.org>')
    assert env.text("DELVEKEEP_EMAIL_FROM") == '"Nurg, Inn" <inn@example.org>'


def test_a_container_does_not_serve_from_folders_that_would_go_with_it(tmp_path):
    site = environment(tmp_path, DELVEKEEP_CONTAINER="1", DELVEKEEP_BACKUP_DIR="/no-volume-here")
    assert_refused(command("serve", "--port", "0", env=site), "would be lost with this container")


def test_a_backup_folder_must_be_on_a_volume_and_writable(tmp_path, settings, monkeypatch):
    monkeypatch.setattr(Path, "is_mount", lambda path: path in (Path("/"), tmp_path, settings.DATA_DIR))
    (tmp_path / "file").touch()
    for folder, cause in [(tmp_path.parent, "BACKUP_DIR is .* lost"), (tmp_path / "file", "chown 10001")]:
        settings.BACKUP_DIR = folder
        with pytest.raises(CommandError, match=cause):
            container.check_folders()
    settings.BACKUP_DIR = tmp_path / "backups"
    container.check_folders()
    assert settings.BACKUP_DIR.is_dir()


def test_the_backup_folder_that_the_env_file_names_is_mounted_where_backups_are_written():
    for name in ("web", "worker"):
        assert "${DELVEKEEP_BACKUP_DIR:-data}:/backups" in SERVICES[name]["volumes"]
        assert SERVICES[name]["environment"]["DELVEKEEP_BACKUP_DIR"] == "${DELVEKEEP_BACKUP_DIR:+/backups}"


def test_the_upgrade_step_fetches_newer_images_before_it_starts_them():
    [row] = [line for line in (ROOT / "docs/backups.md").read_text().splitlines() if "| Upgrade |" in line]
    assert row.index("compose pull") < row.index("compose build --pull") < row.index("compose up")


def wait_for_port(process, port):
    while process.poll() is None:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.1)
    pytest.fail("Caddy exited.")


def health(line):
    line.request("GET", "/healthz")
    return line.getresponse().read()


def caddy_arguments(folder, url):
    """What the compose file's command gives to Caddy, which a script stands in for."""
    (folder / "caddy").write_text('#!/bin/sh\nprintf "%s\\n" "$@"\n')
    (folder / "caddy").chmod(0o755)
    words = [word.replace("$$", "$") for word in SERVICES["caddy"]["command"]]
    variables = {"PATH": f"{folder}:{os.defpath}", "SITE": url}
    return subprocess.run(words, env=variables, capture_output=True, text=True, check=True).stdout.split()


@pytest.mark.parametrize("ending", ["", "/", "//"])
def test_caddy_is_given_the_address_without_a_closing_slash(tmp_path, ending):
    given = caddy_arguments(tmp_path, f"https://delve.example.org{ending}")
    assert given == ["reverse-proxy", "--from", "https://delve.example.org", "--to", "web:8000"]


# `caddy reverse-proxy` cannot be told to leave the system's certificates alone, and a Caddyfile can.
CADDYFILE = """{
    skip_install_trust
    admin off
}
%s {
    bind 127.0.0.1
    reverse_proxy %s
}
"""


@pytest.mark.slow
def test_the_site_answers_through_caddy_and_keeps_an_idle_connection(tmp_path, db):
    if not (program := shutil.which("caddy")):
        pytest.skip("This test needs Caddy on PATH. On Debian: sudo apt install caddy")
    port = free_port()
    address = caddy_arguments(tmp_path, f"http://127.0.0.1:{port}/")[2]
    with serving(migrated(tmp_path / "data")) as site:
        upstream = site.url.removeprefix("http://")
        (tmp_path / "Caddyfile").write_text(CADDYFILE % (address, upstream))
        caddy = subprocess.Popen([program, "run"], cwd=tmp_path, env={"HOME": str(tmp_path)})
        with caddy, closing(HTTPConnection(upstream)) as idle:
            try:
                assert health(idle) == b"ok\n"
                wait_for_port(caddy, port)
                with closing(HTTPConnection("127.0.0.1", port)) as proxied:
                    assert health(proxied) == b"ok\n"
                # Past uvicorn's own five seconds.
                time.sleep(6)
                assert health(idle) == b"ok\n"
            finally:
                caddy.terminate()
