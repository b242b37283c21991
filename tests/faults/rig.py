"""A real site that holds the demo, its own services, and two ways in: HTTP, and a look at its database."""

import json
import re
import sqlite3
import tempfile
import time
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx
from psycopg.rows import dict_row

from benchmarks.services import Postgres, Redis
from tests.delvekeep.cli.server import Site, environment

DATABASE = "faults"
PATIENCE = 120


def wait_for(what, ready, seconds=PATIENCE, pause=0.05):
    deadline = time.monotonic() + seconds
    while not ready():
        assert time.monotonic() < deadline, f"Waited {seconds} s for {what}."
        time.sleep(pause)


def patiently(send, given_up, cut_off=lambda: None):
    """Like a page, it sends the same request again until it is answered."""
    deadline, answered = time.monotonic() + PATIENCE, True
    while True:
        try:
            return send()
        except (httpx.NetworkError, httpx.RemoteProtocolError):
            if answered:
                cut_off()
            answered = False
            if given_up() or time.monotonic() > deadline:
                raise
            time.sleep(0.05)


@dataclass(frozen=True)
class Answer:
    status: int
    # The number of the Event that the answer shows, if it shows one.
    event: int | None
    text: str


class Account:
    """Someone who is signed in. Each request takes a connection of its own, so threads can share one."""

    def __init__(self, rig, account):
        self.name, self.password = account["username"], account["password"]
        self.id = rig.one(f"SELECT id FROM accounts_user WHERE username = '{self.name}'")["id"]
        self.campaign = f"/campaigns/{rig.demo['campaign']}/"
        self.client = httpx.Client(
            base_url=rig.site.url, trust_env=False, timeout=PATIENCE, headers={"Connection": "close"}
        )
        self.client.get("/accounts/login/")
        self.post("/accounts/login/", {"login": self.name, "password": self.password})
        assert "sessionid" in self.client.cookies, f"{self.name} could not sign in."

    def post(self, path, fields, **headers):
        headers["X-CSRFToken"] = self.client.cookies["csrftoken"]
        return self.client.post(path, data=fields, headers=headers)

    def act(self, path, /, **fields):
        """As the page's script sends it. `path` is within the campaign."""
        response = self.post(self.campaign + path, fields, **{"HX-Request": "true"})
        number = re.search(r'data-number="(\d+)"', response.text)
        return Answer(response.status_code, number and int(number[1]), response.text)

    def must(self, path, /, **fields):
        answer = self.act(path, **fields)
        assert answer.status == 200, f"{path} answered {answer.status}: {answer.text[:300]}"
        return answer


@dataclass
class Rig:
    site: Site
    demo: dict
    postgres: Postgres | None
    redis: Redis | None

    def __post_init__(self):
        self.gm = Account(self, self.demo["gm"])
        self.players = [Account(self, each) for each in self.demo["players"]]

    @contextmanager
    def reading(self):
        """Gives `rows(sql)`, which sees the database at one moment and cannot write to it."""
        if self.postgres:
            with self.postgres.connect(DATABASE) as database:
                database.execute("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
                yield lambda sql: database.cursor(row_factory=dict_row).execute(sql).fetchall()
            return
        file = self.site.folder / "delvekeep.sqlite3"
        with closing(sqlite3.connect(f"{file.as_uri()}?mode=ro", uri=True, timeout=PATIENCE)) as database:
            database.execute("BEGIN")
            schema = str(database.execute("SELECT sql FROM sqlite_master").fetchall())
            yield lambda sql: _sqlite_rows(database.execute(sql), _json_columns(schema, sql))

    def rows(self, sql):
        with self.reading() as rows:
            return rows(sql)

    def one(self, sql):
        return self.rows(sql)[0]

    @contextmanager
    def quiet_log(self):
        """Fails if the server logs a traceback meanwhile."""
        start = self.site.log.stat().st_size
        yield
        news = self.site.log.read_bytes()[start:].decode(errors="replace")
        at = news.find("Traceback")
        assert at < 0, f"The server logged a traceback:\n{news[max(at - 300, 0) :][:8000]}"


def _json_columns(schema, sql):
    """Django marks them with a check, in the table that `sql` reads."""
    table = re.search(r"FROM (\w+)", sql)[1]
    made = schema.partition(f'CREATE TABLE "{table}"')[2].partition("CREATE ")[0]
    return set(re.findall(r'JSON_VALID\("(\w+)"\)', made))


def _sqlite_rows(cursor, as_json):
    names = [column[0] for column in cursor.description]
    return [
        {
            name: json.loads(value) if name in as_json and value is not None else value
            for name, value in zip(names, row, strict=True)
        }
        for row in cursor
    ]


@contextmanager
def running(database):
    """On "sqlite" a site is alone; on "postgres" it has Redis too."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="delvekeep-faults-"))) / "data"
        postgres, redis, variables = None, None, {}
        if database == "postgres":
            postgres, redis = stack.enter_context(Postgres()), stack.enter_context(Redis())
            variables = {"DATABASE_URL": postgres.fresh_database(DATABASE), "REDIS_URL": redis.url}
        site = Site(folder, environment(folder, **variables))
        stack.callback(lambda: site.process and site.stop())
        site.start()
        yield Rig(site, site.run("demo"), postgres, redis)
