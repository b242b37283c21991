"""What people in real browsers see when a part of the site goes away, and when it comes back."""

import random
import re
import shutil
import string
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.browser.conftest import QUIET
from tests.browser.habits import PHONE, press
from tests.faults import disk
from tests.faults.rig import wait_for

NO_DATABASE = "The site cannot use its database just now."
DISK_FULL = "The server's disk is full."
# Less than the 15 s between the polls of a page that has a socket, so that a poll cannot stand in for it.
AT_ONCE = 8000


class Browsers:
    """The GM and a player at the table, and a way to open more pages."""

    def __init__(self, rig, chromium, options):
        self.rig, self.chromium, self.faults = rig, chromium, []
        self.rng, self.screenshots = random.Random(options.seed), options.screenshots
        self.gm, self.player = self.open(rig.demo["table"]), self.open(rig.demo["table"], rig.players[0])

    def open(self, path, account=None, **options):
        context = self.chromium.new_context(base_url=self.rig.site.url, **options)
        context.set_default_timeout(60_000)
        cookies = (account or self.rig.gm).client.cookies
        context.add_cookies(
            [{"name": name, "value": cookies[name], "url": self.rig.site.url} for name in cookies]
        )
        context.on("weberror", lambda fault: self.faults.append(fault.error))
        page = context.new_page()
        page.goto(path)
        return page

    def words(self, length):
        """They do not compress, so they need that much room."""
        return " ".join("".join(self.rng.choices(string.ascii_letters, k=9)) for _ in range(length // 10))

    def look(self, page, name):
        if self.screenshots:
            page.screenshot(path=self.screenshots / f"{name}.png")

    def hear(self, text, **patience):
        for page in (self.player, self.gm):
            expect(page.locator("#log").get_by_text(text)).to_have_count(1, **patience)

    def talk(self, text, **patience):
        self.gm.get_by_label("Say something").fill(text)
        press(self.gm, "Say")
        self.hear(text, **patience)


@contextmanager
def browsers(rig, options):
    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    assert path, "This script needs Chromium on PATH. On Debian: sudo apt install chromium"
    expect.set_options(timeout=60_000)
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=path, args=QUIET) as chromium,
    ):
        opened = Browsers(rig, chromium, options)
        yield opened
        assert not opened.faults, f"A page's script failed: {opened.faults}"


class Drafts:
    """Something half written in each kind of form: the chat box, a panel and the wiki's editor."""

    def __init__(self, seen, name):
        self.seen, self.name, campaign = seen, name, seen.rig.gm.campaign
        self.said, self.why, self.lore = f"{name} {seen.words(1980)}", f"Found in {name}", seen.words(20_000)
        seen.player.get_by_label("Say something").fill(self.said)
        self.panel = seen.open(f"{campaign}party/", **PHONE)
        self.panel.locator("[hx-get$='/loot/']").first.click()
        self.panel.get_by_label("Where it came from").fill(self.why)
        self.panel.locator("#panel [name=gold]").fill("7")
        self.wiki = seen.open(f"{campaign}world/wiki/new/")
        self.wiki.get_by_label("Title").fill(f"Lore of {name}")
        self.wiki.locator("[name=body]").fill(self.lore)
        self.forms = {
            "chat": (seen.player.locator("form", has=seen.player.locator("[name=text]")), "text", self.said),
            "panel": (self.panel.locator("#panel form"), "reason", self.why),
            "wiki": (self.wiki.locator(".wiki-editor"), "body", self.lore),
        }

    def send(self):
        for form, _, _ in self.forms.values():
            form.locator("button:not([type=button], [name=roll])").last.click()

    def are_kept(self, sentence):
        self.send()
        for kind, (form, field, typed) in self.forms.items():
            expect(form.get_by_role("alert")).to_contain_text(sentence)
            expect(form.get_by_role("alert")).to_be_in_viewport()
            expect(form.locator(f"[name={field}]")).to_have_value(typed)
            self.seen.look(form.page, f"{self.name}-{kind}")

    def go_through(self):
        self.send()
        self.seen.hear(self.said)
        self.seen.hear(self.why)
        expect(self.wiki.get_by_role("heading", name=f"Lore of {self.name}")).to_be_visible()
        expect(self.wiki.locator("main")).to_contain_text(self.lore)
        for page in (self.seen.player, self.panel):
            expect(page.get_by_role("alert")).to_have_count(0)


def _fill_the_pool(rig):
    """A busy site holds many connections, and a restart kills them all."""
    with ThreadPoolExecutor(10) as clients:
        list(clients.map(lambda number: rig.gm.must("chat/", text=f"Drip {number}"), range(30)))


def postgres_restart(rig, options):
    with rig.quiet_log(), browsers(rig, options) as seen:
        drafts, plain = Drafts(seen, "postgres"), seen.open("/campaigns/new/")
        plain.get_by_label("Name").fill("Begun in the dark")
        _fill_the_pool(rig)
        rig.postgres.stop()
        drafts.are_kept(NO_DATABASE)
        press(plain, "Start the campaign")
        latecomer = seen.open(rig.demo["sheet"], **PHONE)
        for name, page in {"sent": plain, "opened": latecomer}.items():
            expect(page.locator("main")).to_contain_text(NO_DATABASE)
            seen.look(page, f"postgres-{name}")
        expect(seen.gm.locator("#connection")).to_contain_text("This page will catch up by itself.")
        time.sleep(options.outage)

        rig.postgres.start()
        start = time.monotonic()
        expect(seen.gm.locator("#connection")).to_be_empty()
        expect(latecomer.locator("main")).to_contain_text("Ysolde")
        took = time.monotonic() - start
        drafts.go_through()
        press(plain, "Send it again")
        expect(plain).to_have_title(re.compile("Begun in the dark"))
        _is_done(rig, _ask_for_a_job(rig))
    return f"4 forms kept; pages came back {took:.0f} s after Postgres"


def _is_done(rig, job):
    wait_for("a job", lambda: rig.one(f"SELECT state FROM plumbing_job WHERE id = {job}")["state"] == "done")


def _ask_for_a_job(rig):
    rig.gm.must("downloads/export/")
    return rig.one("SELECT max(id) AS id FROM plumbing_job")["id"]


def redis_stop(rig, options):
    with rig.quiet_log(), browsers(rig, options) as seen:
        seen.talk("All is well")
        rig.redis.stop()
        for line in ("The torch gutters", "I light another"):
            seen.talk(line, timeout=AT_ONCE)
        # A page that opens now gets no socket, and polls.
        seen.player.reload()
        seen.talk("Who goes there?", timeout=AT_ONCE)
        job = _ask_for_a_job(rig)
        time.sleep(options.outage)

        greetings = []
        seen.player.on(
            "websocket", lambda socket: socket.on("framereceived", lambda text: greetings.append(text))
        )
        rig.redis.start()
        # Playwright hears of frames only while it is being called.
        wait_for("the page to get a socket", lambda: seen.player.title() and greetings)
        _is_done(rig, job)
        for line in ("Dawn breaks", "We go on"):
            seen.talk(line, timeout=AT_ONCE)
    return "play went on; sockets came back, and a waiting job was done"


def _use_up_the_slack(seen):
    """A database has room inside its files, so a full disk refuses nothing at first."""
    for length in (1990, 10):
        in_a_row, sent = 0, 0
        while in_a_row < 5:
            status = seen.rig.gm.act("chat/", text=seen.words(length)).status
            assert status in (200, 503), f"With a full disk, chat answered {status}."
            in_a_row, sent = in_a_row + 1 if status == 503 else 0, sent + 1
            assert sent < 5000, "The disk is full, but nothing is refused."


def disk_full(rig, options):
    with ExitStack() as stack:
        try:
            if options.no_mount:
                raise disk.NoMount
            filled, sentence, how = stack.enter_context(disk.small_disk(rig)), DISK_FULL, "a full tmpfs"
        except disk.NoMount:
            if rig.postgres:
                return "NOT RUN: it needs the right to mount a tmpfs"
            filled, sentence, how = lambda: disk.no_growth(rig), NO_DATABASE, "RLIMIT_FSIZE, as a stand-in"
        stack.enter_context(rig.quiet_log())
        seen = stack.enter_context(browsers(rig, options))
        drafts = Drafts(seen, "disk")
        with filled():
            _use_up_the_slack(seen)
            drafts.are_kept(sentence)
            # The other player has not been here lately, so the site would like to note that they are.
            expect(seen.open(rig.demo["table"], rig.players[1]).locator("#log")).to_be_visible()
        drafts.go_through()
        numbers = rig.one(
            "SELECT count(*) AS count, max(number) AS last FROM campaign_event WHERE campaign_id = 1"
        )
        assert numbers["count"] == numbers["last"], "Event numbers have a gap."
    return f"{how}: 3 forms kept, and sent once there was room; pages could be read meanwhile"
