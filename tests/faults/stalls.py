"""While one table does something heavy, a chat line in another campaign is answered within a second."""

import html
import json
import re
import socket
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from io import BytesIO
from pathlib import Path

import httpx
import pytest
from PIL import Image

from tests.delvekeep.cli.server import ROOT
from tests.faults import big_pictures
from tests.faults.rig import Account, wait_for

MOST_SECONDS, MOST_MEGABYTES = 1, 500
ACTION = {"HX-Request": "true"}


class Scene:
    def __init__(self, rig, options):
        self.rig, self.options, self.gm, self.player = rig, options, rig.gm, rig.players[0]
        self.bystander = Account(rig, rig.demo["outsider"])
        names = [each.name for each in (self.gm, self.player, self.bystander)]
        command = [sys.executable, "-m", "tests.faults.burdens", *names]
        done = subprocess.run(command, env=rig.site.env, cwd=ROOT, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        self.at = json.loads(done.stdout)
        self.slowest, self.most_memory = 0, 0

    @contextmanager
    def watched(self, name):
        waits, memory, start = [], [], time.monotonic()
        with (
            _repeating(lambda: waits.append(self._chat()), 0.05),
            _repeating(lambda: memory.append(_megabytes(self.rig.site.process.pid)), 0.005),
        ):
            yield memory
        print(
            f"  {name:<34}{time.monotonic() - start:>5.1f} s, {max(memory) - memory[0]:>4.0f} MB more; "
            f"the slowest of {len(waits)} chat lines took {max(waits):.2f} s",
            flush=True,
        )
        assert max(waits) < MOST_SECONDS, f"During “{name}”, a chat line took {max(waits):.2f} s."
        self.slowest = max(self.slowest, *waits)

    def _chat(self):
        start = time.monotonic()
        expect(200, self.bystander.post(self.at["chat"], {"text": "Is it my turn?"}, **ACTION))
        return time.monotonic() - start

    def upload(self, data, account=None, to="upload"):
        client = (account or self.gm).client
        headers = {"X-CSRFToken": client.cookies["csrftoken"], **ACTION}
        return client.post(self.at[to], data={"name": "Map"}, files={"picture": data}, headers=headers)

    def job(self):
        """Waits for the latest job."""
        latest = "SELECT id, state FROM plumbing_job ORDER BY id DESC LIMIT 1"
        wait_for("a job", lambda: self.rig.one(latest)["state"] not in ("waiting", "running"), 600)
        assert self.rig.one(latest)["state"] == "done", "The job failed."
        return self.rig.one(latest)["id"]


@contextmanager
def _repeating(work, pause):
    over = threading.Event()

    def repeat():
        while not over.wait(pause):
            work()

    work()
    with ThreadPoolExecutor(1) as thread:
        repeating = thread.submit(repeat)
        try:
            yield
        finally:
            over.set()
        repeating.result()


def _megabytes(pid):
    """What a process and all of its children hold."""
    total = 0
    with suppress(OSError):
        process = Path(f"/proc/{pid}")
        held = re.search(r"VmRSS:\s+(\d+)", (process / "status").read_text())
        total += int(held[1]) * 1024 / 1e6 if held else 0
        for task in (process / "task").iterdir():
            for child in (task / "children").read_text().split():
                # Until it starts its own program, a child shares its parent's memory.
                if Path(f"/proc/{child}/cmdline").read_bytes() != (process / "cmdline").read_bytes():
                    total += _megabytes(child)
    return total


def expect(status, response):
    assert response.status_code == status, f"{response.url}: {response.status_code} {response.text[:300]}"
    return response


def _address(uploaded):
    return re.search(r"\((.*)\)", expect(200, uploaded).json()["markdown"])[1]


def _within_memory(scene, name, memory):
    grown = max(memory) - memory[0]
    assert grown <= MOST_MEGABYTES, f"“{name}” took {grown:.0f} MB."
    scene.most_memory = max(scene.most_memory, grown)


def pictures(scene):
    more = big_pictures.AWKWARD | big_pictures.BEYOND if scene.options.all_pictures else {}
    for name in big_pictures.USUAL | more:
        data = big_pictures.file(name)
        with scene.watched(name) as memory:
            answer = scene.upload(data)
        _within_memory(scene, name, memory)
        if name in big_pictures.BEYOND:
            assert "too much memory" in expect(422, answer).text
            continue
        kept = Image.open(BytesIO(scene.gm.client.get(_address(answer)).content))
        halves = kept.convert("RGB").resize((8, 1), Image.Resampling.BOX)
        ends = halves.getpixel((0, 0)) + halves.getpixel((7, 0))
        assert ends == pytest.approx(big_pictures.RED + big_pictures.BLUE, abs=20), f"“{name}” was spoilt."


def pictures_at_once(scene):
    name, data = "Three 48 MP pictures at once", big_pictures.file("48 MP JPEG")
    senders = [(scene.gm, "add_map"), (scene.gm, "upload"), (scene.player, "upload")]
    with scene.watched(name) as memory, ThreadPoolExecutor(3) as threads:
        for answer in threads.map(lambda sender: scene.upload(data, *sender), senders):
            expect(200, answer)
    _within_memory(scene, name, memory)


def slow_readers(scene):
    address = _address(scene.upload(big_pictures.file("6 MB WebP")))
    whole = scene.gm.client.get(address).content
    assert len(whole) > 6_000_000
    cookie = scene.gm.client.cookies["sessionid"]
    request = f"GET {address} HTTP/1.0\r\nHost: 127.0.0.1\r\nCookie: sessionid={cookie}\r\n\r\n".encode()
    with scene.watched("24 slow readers of 6 MB"), ExitStack() as stack:
        readers = [stack.enter_context(socket.socket()) for _ in range(24)]
        for reader in readers:
            reader.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            reader.connect(("127.0.0.1", scene.rig.site.port))
            reader.sendall(request)
        time.sleep(2)
        expect(200, httpx.get(f"{scene.rig.site.url}/healthz", timeout=MOST_SECONDS, trust_env=False))
        with readers[-1].makefile("rb") as slowest:
            assert slowest.read().endswith(whole), "A slow reader got only part of the picture."


def slow_senders(scene):
    start = f"POST {scene.at['upload']} HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 6000000\r\n"
    start += "Content-Type: multipart/form-data; boundary=b\r\n\r\n--b\r\n"
    with scene.watched("24 uploads that stop halfway"), ExitStack() as stack:
        for _ in range(24):
            sender = stack.enter_context(socket.create_connection(("127.0.0.1", scene.rig.site.port)))
            sender.sendall(start.encode())
        time.sleep(2)


def history(scene):
    with scene.watched("A player's History and Restore"):
        assert "Spy" not in expect(200, scene.player.client.get(scene.at["history"])).text
        expect(200, scene.player.post(scene.at["restore"], {}, **ACTION))


def longest_page(scene):
    at, gm = scene.at["longest"], scene.gm
    with scene.watched("200 kB of passages and links"):
        shown = expect(200, gm.client.get(at["page"])).text
        reveal = html.unescape(re.search(r'"([^"]*/reveal-passage/[^"]*)"', shown)[1])
        for address in (reveal, at["hide_page"], at["reveal_page"], at["restore"]):
            expect(200, gm.post(address, {}, **ACTION))
        expect(200, scene.player.post(at["restore"], {}, **ACTION))
        wanted = {"title": "P7", "kind": "note", "audience": "gms", "version": "-"}
        expect(200, gm.post(at["new"], wanted, **ACTION))


def export_and_import(scene):
    gm = scene.gm
    with scene.watched("Export of 50,000 entries"):
        expect(200, gm.post(scene.at["export"], {}, **ACTION))
        archive = expect(200, gm.client.get(scene.at["archive"], params={"job": scene.job()})).content
    with scene.watched("Its import"):
        headers = {"X-CSRFToken": gm.client.cookies["csrftoken"]}
        expect(302, gm.client.post("/campaigns/import/", files={"archive": archive}, headers=headers))
        scene.job()
    logs = scene.rig.rows("SELECT campaign_id FROM campaign_event GROUP BY 1 HAVING count(*) > 50000")
    assert len(logs) == 2, "The import did not bring the whole log."


def great_fight(scene):
    with scene.watched("Rounds of 196 with MR 10,000"):
        expect(200, scene.gm.post(scene.at["rounds"], {"rounds": 100}, **ACTION))
    assert scene.rig.one("SELECT max(round) AS latest FROM combat_fight")["latest"] > 5


def refused_undo(scene):
    with scene.watched("A refused undo of an old step"):
        for _ in range(5):
            expect(422, scene.gm.post(scene.at["undo"], {}, **ACTION))


CASES = (
    *(pictures, pictures_at_once, slow_readers, slow_senders),
    *(history, longest_page, export_and_import, great_fight, refused_undo),
)


def stalls(rig, options):
    scene = Scene(rig, options)
    with rig.quiet_log():
        for case in CASES:
            case(scene)
    return (
        f"the slowest chat line took {scene.slowest:.2f} s, and pictures at most {scene.most_memory:.0f} MB"
    )
