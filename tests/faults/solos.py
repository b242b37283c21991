"""Lone players go through the shipped solos while the server is killed."""

import random
import re
import time
from concurrent.futures import ThreadPoolExecutor
from copy import copy
from itertools import cycle

from tests.faults.audit import game_rows, tables_are_what_the_events_made
from tests.faults.rig import patiently, wait_for

BOOKS = ("you-died-on-tuesday", "the-borrowed-fire")
RUNS = 4


class Reader:
    def __init__(self, account, book, seed):
        self.account, self.seed, self.rng = copy(account), seed, random.Random(seed)
        made = account.post("/play/start/", {"book": book, "may_turn_back": "on"})
        self.account.campaign = made.headers["Location"].removesuffix("solo/")
        self.id = int(self.account.campaign.split("/")[2])
        self.sent, self.cut_off, self.stopped = 0, 0, False

    def play(self, moves):
        while self.sent < moves and not self.stopped:
            page = self._patiently(lambda: self.account.client.get(f"{self.account.campaign}solo/")).text
            fields = {"turn": re.search(r'"turn": (\d+)', page)[1], "key": f"{self.seed}-{self.sent}"}
            if re.search(r'data-stage="(roll|fight)"', page):
                path = "solo/go-on/"
            elif ways := re.findall(r'id="choice-\d+-([\w-]+)"', page):
                path, fields["choice"] = "solo/choose/", self.rng.choice(ways)
            else:
                path = "solo/turn-back/"
            self._patiently(lambda path=path, fields=fields: self.account.must(path, **fields))
            self.sent += 1

    def _patiently(self, send):
        def count():
            self.cut_off += 1

        return patiently(send, lambda: self.stopped, count)


def kills(rig, options):
    pairs = zip(range(RUNS), cycle(rig.players), cycle(BOOKS))
    readers = [Reader(player, book, f"{options.seed}-{number}") for number, player, book in pairs]
    moves, rng = options.actions // RUNS, random.Random(options.seed)
    with rig.reading() as rows:
        before, last = game_rows(rows), rows("SELECT max(id) AS id FROM campaign_event")[0]["id"]
    with rig.quiet_log(), ThreadPoolExecutor(RUNS) as clients:
        playing = [clients.submit(each.play, moves) for each in readers]
        try:
            for count in range(1, options.kills + 1):
                due = count * moves * RUNS / (options.kills + 1)
                wait_for(
                    "the next kill",
                    lambda due=due: sum(it.sent for it in readers) >= due or any(it.done() for it in playing),
                )
                time.sleep(rng.uniform(0, 0.05))
                rig.site.kill()
                rig.site.start()
            for each in playing:
                each.result()
        finally:
            for reader in readers:
                reader.stopped = True
    with rig.reading() as rows:
        tables, events = game_rows(rows), rows(f"SELECT * FROM campaign_event WHERE id > {last} ORDER BY id")
    tables_are_what_the_events_made(before, events, tables)
    for reader in readers:
        made = sum(each["campaign_id"] == reader.id and bool(each["key"]) for each in events)
        assert made == reader.sent, f"{reader.sent} presses in run {reader.id} made {made} Events."
    cut_off = sum(each.cut_off for each in readers)
    assert cut_off >= options.kills, "The kills interrupted too little. Give more --actions."
    return f"{options.kills} kills cut off {cut_off} requests; {len(events)} Events in {RUNS} runs"
