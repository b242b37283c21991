"""Starts the hosted site with the commands in the given folder, and plays across two web processes."""

import json
import socket
import sys
from contextlib import suppress
from typing import Any

from processes import processes
from stack import Stack
from visitor import PATIENCE, Visitor, wait_for
from websockets.sync.client import connect


def load_demo(stack: Stack) -> dict[str, Any]:
    return json.loads(stack.started.run(["delvekeep", "demo", "--json"], stack.env("web")))


def a_socket_hears_the_other_process(gm: Visitor, player: Visitor, campaign: str) -> None:
    address = player.client.base_url
    with connect(
        f"ws://{address.host}:{address.port}{campaign}/socket/",
        sock=socket.create_connection((address.host, address.port)),
        origin=player.site,
        additional_headers={"Cookie": f"sessionid={player.client.cookies['sessionid']}"},
        open_timeout=PATIENCE,
        ping_interval=None,
    ) as line:
        before = json.loads(line.recv(PATIENCE))["event"]

        # Redis may take the subscription a moment after the greeting, so the GM speaks until heard.
        def heard() -> bool:
            gm.post(f"{campaign}/chat/", text="The rope holds")
            with suppress(TimeoutError):
                return json.loads(line.recv(5))["event"] > before
            return False

        wait_for("the socket to hear the GM", heard)
    print("A socket on one web process hears an action sent to the other.")


def the_worker_does_what_beat_sends(stack: Stack) -> None:
    doomed = [load_demo(stack)["campaign"]]
    with stack.database() as database:
        database.execute("UPDATE campaign_campaign SET deleted_at = '2000-01-01' WHERE id = %s", doomed)

        def purged() -> bool:
            stack.started.check_alive()
            return not database.execute("SELECT 1 FROM campaign_campaign WHERE id = %s", doomed).fetchone()

        # Beat sends each scheduled job as it starts.
        stack.start("beat")
        wait_for("the worker to purge a deleted campaign", purged)
    print("The worker does a job that beat sends.")


def play_goes_on_without_redis(stack: Stack, gm: Visitor, player: Visitor, demo: dict[str, Any]) -> None:
    stack.started.stop("redis")
    campaign = f"/campaigns/{demo['campaign']}"
    Visitor(gm.site).sign_in(demo["players"][1])
    gm.post(f"{campaign}/chat/", text="The torch gutters")
    assert "The torch gutters" in player.get(demo["table"]).text, "The player missed what the GM said."
    player.post(f"{campaign}/chat/", text="I light another")
    assert "I light another" in gm.get(demo["table"]).text, "The GM missed what the player said."
    print("Play goes on while Redis is stopped.")


with processes(sys.argv[1]) as started:
    stack = Stack(started)
    started.run(stack.command("secrets"), {})
    stack.start_postgres()
    stack.start_redis()
    gm, player = Visitor(stack.start_web("web-1")), Visitor(stack.start_web("web-2"))
    stack.start("worker")
    demo = load_demo(stack)
    gm.sign_in(demo["gm"])
    player.sign_in(demo["players"][0])

    a_socket_hears_the_other_process(gm, player, f"/campaigns/{demo['campaign']}")
    the_worker_does_what_beat_sends(stack)
    play_goes_on_without_redis(stack, gm, player, demo)
