"""A private Postgres and a private Redis from Debian's programs, in scratch folders on loopback ports.

`python -m benchmarks.services COMMAND...` runs a command with such a Postgres in DATABASE_URL.
"""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from abc import ABC, abstractmethod
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import psycopg
import redis

PATIENCE = 180


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def clean_up_when_terminated() -> None:
    """Services run in sessions of their own, so only leaving their `with` stops them."""
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))


class Service(ABC):
    """Runs for the length of a `with`. It keeps its port and its files when stopped and started again."""

    stop_signal = signal.SIGTERM

    def __init__(self) -> None:
        self.port = free_port()
        self.process: subprocess.Popen[bytes] | None = None
        self.account: dict[str, Any] = {}

    @abstractmethod
    def command(self) -> list[str]: ...

    @abstractmethod
    def answers(self) -> bool: ...

    def prepare(self) -> None:
        self.data.mkdir(exist_ok=True)

    def __enter__(self) -> Self:
        self.folder = Path(tempfile.mkdtemp(prefix=f"delvekeep-{type(self).__name__.lower()}-"))
        self.data, self.log = self.folder / "data", self.folder / "log"
        try:
            self.prepare()
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)

    def start(self) -> None:
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                self.command(), cwd=self.data, stdout=log, stderr=log, start_new_session=True, **self.account
            )
        deadline = time.monotonic() + PATIENCE
        while not self.answers():
            if self.process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"{type(self).__name__} did not start:\n{self.log.read_text()}")
            time.sleep(0.1)

    def stop(self) -> None:
        if (process := self.process) is None:
            return
        self.process = None
        process.send_signal(self.stop_signal)
        with suppress(subprocess.TimeoutExpired):
            process.wait(30)
        process.kill()
        process.wait()

    def restart(self) -> None:
        self.stop()
        self.start()


class Postgres(Service):
    """With Postgres's own defaults, so that each commit reaches the disk unless `durable` is false."""

    # Postgres waits for its clients on any gentler signal.
    stop_signal = signal.SIGINT

    def __init__(self, durable: bool = True, user: str = "delvekeep", password_file: str = "") -> None:
        super().__init__()
        self.durable, self.user, self.password_file = durable, user, password_file
        self.tools = max(Path("/usr/lib/postgresql").glob("*/bin/initdb")).parent
        if os.geteuid() == 0:
            # Postgres refuses to run as root.
            self.account = {"user": "postgres", "group": "postgres", "extra_groups": []}

    def prepare(self) -> None:
        super().prepare()
        if self.account:
            self.folder.chmod(0o711)
            shutil.chown(self.data, "postgres", "postgres")
        guard = (
            ["-A", "scram-sha-256", "--pwfile", self.password_file] if self.password_file else ["-A", "trust"]
        )
        init = [f"{self.tools}/initdb", "-D", str(self.data), "-U", self.user, *guard]
        init += ["--encoding=UTF8", "--locale=C.UTF-8", "--no-sync"]
        subprocess.run(init, cwd=self.data, check=True, stdout=subprocess.DEVNULL, **self.account)

    def command(self) -> list[str]:
        listen = ["-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        return [f"{self.tools}/postgres", "-D", str(self.data), *listen, *([] if self.durable else ["-F"])]

    def url(self, database: str = "postgres") -> str:
        return f"postgres://{self.user}@127.0.0.1:{self.port}/{database}"

    def connect(self, database: str = "postgres") -> psycopg.Connection:
        password = Path(self.password_file).read_text() if self.password_file else None
        return psycopg.connect(self.url(database), password=password, autocommit=True)

    def answers(self) -> bool:
        try:
            self.connect().close()
        except psycopg.OperationalError:
            return False
        return True

    def fresh_database(self, name: str = "") -> str:
        """The URL of a new, empty database."""
        name = name or f"site_{uuid.uuid4().hex}"
        with self.connect() as admin:
            admin.execute(f"CREATE DATABASE {name}")
        return self.url(name)


class Redis(Service):
    """It saves nothing, so each start is empty."""

    @property
    def url(self) -> str:
        return f"redis://127.0.0.1:{self.port}/0"

    def command(self) -> list[str]:
        return ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    def answers(self) -> bool:
        try:
            with redis.Redis.from_url(self.url) as client:
                return bool(client.ping())
        except redis.RedisError:
            return False


if __name__ == "__main__":
    clean_up_when_terminated()
    with Postgres(durable=False) as postgres:
        sys.exit(subprocess.run(sys.argv[1:], env=os.environ | {"DATABASE_URL": postgres.url()}).returncode)
