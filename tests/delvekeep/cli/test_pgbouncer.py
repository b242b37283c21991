"""A site behind a real PgBouncer in transaction mode."""

import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from benchmarks.services import Postgres, free_port
from tests.delvekeep.cli.server import command, environment
from tests.delvekeep.cli.test_startup import python

# Taking the sessions in turn gives each transaction another one, as a busy site would.
CONFIG = """
[databases]
* = host=127.0.0.1 port={postgres} user=delvekeep
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
server_round_robin = 1
log_connections = 0
log_disconnections = 0
"""
READ = """
import django
django.setup()
from django.db import connection, transaction
from accounts.models import User

counts = {User.objects.count() for _ in range(6)} | {len(list(User.objects.iterator(1)))}
with transaction.atomic():
    counts.add(len(list(User.objects.iterator(1))))
print(len(counts), connection.connection.prepare_threshold)
connection.close_pool()
"""


@contextmanager
def pgbouncer(postgres):
    port, config = free_port(), postgres.data / "pgbouncer.ini"
    config.write_text(CONFIG.format(postgres=postgres.port, port=port))
    config.chmod(0o644)
    arguments = [shutil.which("pgbouncer"), config]
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True, **postgres.account) as bouncer:
        try:
            assert any("process up" in line for line in bouncer.stderr)
            yield f"postgres://delvekeep@127.0.0.1:{port}/postgres"
        finally:
            bouncer.terminate()


@pytest.mark.slow
def test_a_site_starts_again_and_reads_through_pgbouncer(tmp_path):
    if not (shutil.which("pgbouncer") and Path("/usr/lib/postgresql").exists()):
        pytest.skip(
            "This test needs Postgres and PgBouncer. On Debian: sudo apt install postgresql pgbouncer"
        )
    with Postgres(durable=False) as postgres, pgbouncer(postgres) as url:
        env = environment(tmp_path, DATABASE_URL=url, DJANGO_SETTINGS_MODULE="delvekeep.settings")
        for words in (["demo"], ["backup", str(tmp_path / "site.zip")]):
            done = command(*words, env=env)
            assert done.returncode == 0, done.stderr
            with postgres.connect() as admin:
                assert not admin.execute("SELECT 1 FROM pg_locks WHERE locktype = 'advisory'").fetchall()
        pooled, direct = python(READ, env), python(READ, env | {"DATABASE_URL": postgres.url()})
        assert (pooled.stdout, direct.stdout) == ("1 None\n", "1 1\n"), pooled.stderr
