import sqlite3
import subprocess
import sys
from contextlib import closing

import psycopg
import pytest

from benchmarks.played.site import ROOT, environment
from tests.delvekeep.cli.server import fresh_database

ON_POSTGRES = [
    "SELECT table_name, column_name, ordinal_position, data_type, character_maximum_length, is_nullable, "
    "column_default, is_identity FROM information_schema.columns WHERE table_schema = 'public'",
    "SELECT conrelid::regclass::text, conname, pg_get_constraintdef(oid) FROM pg_constraint",
    "SELECT indexdef FROM pg_indexes",
    "SELECT sequencename, data_type::text FROM pg_sequences",
]
ON_SQLITE = ["SELECT name, sql FROM sqlite_master"]
ROWS = [
    "SELECT app, name FROM django_migrations",
    "SELECT app_label, model FROM django_content_type",
    "SELECT codename FROM auth_permission",
]


def made_by(folder, *command):
    with fresh_database() as database:
        env = environment(folder, **database)
        subprocess.run([sys.executable, "manage.py", *command], env=env, cwd=ROOT, check=True)
        url = database.get("DATABASE_URL")
        with closing(psycopg.connect(url) if url else sqlite3.connect(folder / "delvekeep.sqlite3")) as made:
            return [set(made.execute(sql)) for sql in [*(ON_POSTGRES if url else ON_SQLITE), *ROWS]]


@pytest.mark.slow
def test_a_new_site_gets_the_very_tables_that_django_would_make(tmp_path):
    ours = made_by(tmp_path / "ours", "shell", "-c", "from delvekeep.backup import schema; schema.migrate()")
    assert all(ours)
    assert ours == made_by(tmp_path / "plain", "migrate")
