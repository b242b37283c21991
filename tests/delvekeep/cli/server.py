"""The real `delvekeep` command in a subprocess, on a data folder and database of its own."""

import json
import os
import select
import shutil
import signal
import sqlite3
import subprocess
import sys
import uuid
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
from django.db import connection

from benchmarks.played.site import ROOT, environment

COMMAND = [sys.executable, "-m", "delvekeep"]
_blank = []


def command(*args, env):
    return subprocess.run([*COMMAND, *args], env=env, cwd=ROOT, capture_output=True, text=True, timeout=180)


def keep_blank_database():
    """The tests' own, as its migrations leave it. Django makes none unless some test uses it."""
    made = Path(connection.settings_dict["NAME"])
    if connection.vendor == "sqlite" and made.name == "test.sqlite3":
        _blank.append(made.with_name("blank.sqlite3"))
        with closing(sqlite3.connect(made)) as empty, closing(sqlite3.connect(_blank[0])) as copy:
            empty.backup(copy)


def migrated(folder):
    """Spares a new SQLite site its migrations, once `django_db_setup` has run."""
    folder.mkdir(exist_ok=True)
    if _blank:
        shutil.copy(_blank[0], folder / "delvekeep.sqlite3")
    return folder


class Site:
    def __init__(self, folder, env):
        self.folder = folder
        self.env = env
        self.log = folder.with_name(f"server-{uuid.uuid4().hex[:8]}.log")
        self.port = 0
        self.process = None

    def start(self, *options):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*COMMAND, "serve", "--json", "--port", str(self.port), *options],
                env=self.env,
                cwd=ROOT,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        ready = select.select([self.process.stdout], [], [], 90)[0]
        line = self.process.stdout.readline() if ready else ""
        assert line, f"The server did not start:\n{self.log.read_text()}"
        greeting = json.loads(line)
        self.url, self.owner_link = greeting["url"], greeting["owner_link"]
        self.port = urlsplit(self.url).port

    def stop(self):
        """Press Ctrl-C and return the exit status."""
        self.process.send_signal(signal.SIGINT)
        try:
            return self.process.wait(20)
        finally:
            self.process.kill()
            self.process.stdout.close()

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def restart(self):
        self.stop()
        self.start()

    def run(self, *args):
        done = command(*args, "--json", env=self.env)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)


@contextmanager
def fresh_database():
    """The variables that give a site an empty database of the kind that the tests are running on."""
    url = os.environ.get("DATABASE_URL")
    if not url:
        yield {}
        return
    name = f"site_{uuid.uuid4().hex}"
    with psycopg.connect(url, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
        try:
            yield {"DATABASE_URL": urlsplit(url)._replace(path=f"/{name}").geturl()}
        finally:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def serving(folder, **variables):
    site = Site(folder, environment(folder, **variables))
    try:
        site.start()
        yield site
    finally:
        site.stop()
    assert "Traceback" not in site.log.read_text(), site.log.read_text()


@contextmanager
def new_site(folder, **variables):
    with fresh_database() as database, serving(migrated(folder), **database, **variables) as site:
        yield site
