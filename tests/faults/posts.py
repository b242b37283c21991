"""The server is killed amid whispers, a fight that runs itself, deadlines and their notices."""

import json
import random
import re
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import cycle, islice
from unittest.mock import patch

from django.utils import timezone

from benchmarks.played.site import ROOT
from tests.faults import fast_clock
from tests.faults.audit import game_rows, set_up_django, tables_are_what_the_events_made
from tests.faults.postmen import Postmen
from tests.faults.rig import patiently, wait_for

# A message lists twenty things, and only counts the rest.
MOST_ON_THE_WAY = 10
# When the server is killed. A job is one that fights rounds and takes defaults.
MOMENTS = (*Postmen.MOMENTS, "a job", "chance")
WHISPER, MISSED, ASKED = r"Knock \d+-\d+", "You missed a deadline", "Roll a save"


@contextmanager
def hurried(rig):
    """Starts the site again on a fast clock, with a mail server and a push service, and no way out."""
    start, site = time.time(), rig.site
    with ExitStack() as stack:
        stack.enter_context(patch.object(timezone, "datetime", fast_clock.running_since(start)))
        postmen = stack.enter_context(Postmen(site))
        site.stop()
        # A proxy on loopback would be a way out.
        site.env = {name: it for name, it in site.env.items() if not name.lower().endswith("_proxy")} | {
            "DJANGO_SETTINGS_MODULE": "tests.faults.fast_settings",
            fast_clock.STARTED: str(start),
            "DELVEKEEP_URL": site.url.rstrip("/"),
            "DELVEKEEP_EMAIL_URL": postmen.mail.url,
            "DELVEKEEP_PUSH_STAND_IN_PORT": str(postmen.push.port),
            "DELVEKEEP_NO_NIGHTLY_BACKUPS": "1",
        }
        site.start()
        yield postmen


class Play:
    """Each player has a character in the fight, and one who misses every save. No page is ever seen."""

    def __init__(self, rig, postmen):
        self.rig, self.postmen, self.gm = rig, postmen, rig.gm
        self.over = self.abandoned = False
        self.whispers, self.saves, self.rounds = {each: [] for each in rig.players}, Counter(), 0
        names = [each.name for each in (rig.gm, *rig.players)]
        command = [sys.executable, "-m", "tests.faults.company", *names]
        made = json.loads(subprocess.check_output(command, env=rig.site.env, cwd=ROOT))
        self.campaign = made["campaign"]
        for account in (rig.gm, *rig.players):
            account.campaign = f"/campaigns/{self.campaign}/"
        fighters, idlers = zip(*made["heroes"], strict=True)
        self.idlers = dict(zip(rig.players, idlers, strict=True))
        self.gm.must("fights/new/", line="Dummy 1/9000", characters=fighters, shown="named")
        self.fight = rig.one("SELECT max(id) AS id FROM combat_fight")["id"]
        self.gm.must(f"fights/{self.fight}/by-post/", runs_itself="on", limit="none", unit=1)
        self.gm.must("by-post/deadline/", limit="own", amount=1, unit=1)

    @property
    def parts(self):
        each = [partial(part, player) for part in (self._whisper, self._miss) for player in self.rig.players]
        return [self._fight, *each]

    def _send(self, account, path, key, **fields):
        patiently(partial(account.must, path, key=key, **fields), lambda: self.abandoned)

    def _wait(self, what, ready):
        wait_for(what, lambda: self.abandoned or ready(), 60)

    def _arrived(self, player, pattern, count):
        return all(len(self.postmen.found(player, way, pattern)) >= count for way in Postmen.WAYS)

    def _whisper(self, player):
        sent = self.whispers[player]
        while not self.over:
            sent.append(f"Knock {player.id}-{len(sent)}")
            self._send(self.gm, "chat/", sent[-1].replace(" ", ""), text=f'/w "{player.name}" {sent[-1]}')
            self._wait("whispers", lambda: self._arrived(player, WHISPER, len(sent) - MOST_ON_THE_WAY))
            time.sleep(0.25)
        self._wait("the last whispers", lambda: self._arrived(player, WHISPER, len(sent)))

    def _miss(self, player):
        while not self.over:
            self.saves[player] += 1
            save = {"who": [self.idlers[player]], "attribute": "DEX", "target": 10, "kind": "single"}
            self._send(self.gm, "saves/ask/", f"save-{player.id}-{self.saves[player]}", **save)
            self._wait("news of a deadline", lambda: self._arrived(player, MISSED, self.saves[player]))

    def _fight(self):
        while not self.over:
            self.rounds += 1
            for player in self.rig.players:
                self._send(player, f"fights/{self.fight}/ready/", f"ready-{player.id}-{self.rounds}")
            self._wait("a round to run itself", lambda: self.round() > self.rounds)

    def round(self):
        return self.rig.one(f"SELECT round FROM combat_fight WHERE id = {self.fight}")["round"]


def kills(rig, options):
    set_up_django()
    moments = list(islice(cycle(MOMENTS), max(options.kills, len(MOMENTS))))
    with rig.quiet_log(), hurried(rig) as postmen:
        play = Play(rig, postmen)
        wait_for("the demo's own notices", lambda: _is_idle(rig))
        for player in rig.players:
            postmen.subscribe(player)
        with rig.reading() as rows:
            before, last = game_rows(rows), rows("SELECT max(id) AS id FROM campaign_event")[0]["id"]
        with ThreadPoolExecutor(len(play.parts)) as clients:
            playing = [clients.submit(part) for part in play.parts]
            try:
                unnoted = _keep_killing(play, moments, random.Random(options.seed), playing)
                play.over = True
                for each in playing:
                    each.result()
            finally:
                play.over = play.abandoned = True
        wait_for("the last notices", lambda: _is_idle(rig))
    with rig.reading() as rows:
        tables, events = game_rows(rows), rows(f"SELECT * FROM campaign_event WHERE id > {last} ORDER BY id")
    tables_are_what_the_events_made(before, events, tables)
    _each_was_done_once(play, events)
    repeats = _each_was_told_once(play, postmen, unnoted)
    return (
        f"{len(moments)} kills amid {sum(map(len, play.whispers.values()))} posts, "
        f"{play.rounds} rounds and {play.saves.total()} deadlines; "
        f"{len(postmen.messages)} messages, of which {repeats} repeated one that was not yet noted"
    )


def _keep_killing(play, moments, rng, playing):
    """Gives how often each message was being sent when the server died."""
    rig, postmen, unnoted = play.rig, play.postmen, Counter()

    def until(what, ready):
        wait_for(what, lambda: ready() or any(each.done() for each in playing), pause=0.01)

    for moment in rng.sample(moments, len(moments)):
        until("play to go on", lambda begun=play.rounds: play.rounds > begun)
        if moment == "chance":
            time.sleep(rng.uniform(0, 1))
        else:
            until(moment, _in_a_new_job(rig) if moment == "a job" else postmen.kill_at(moment).is_set)
        rig.site.kill()
        for row in rig.rows("SELECT key FROM campaign_delivery WHERE state = 'sending'"):
            unnoted.update(postmen.names_for(row["key"]))
        rig.site.start()
    return unnoted


def _in_a_new_job(rig):
    """Gives a test. A job that the last kill cut short still counts as running."""
    sql = "SELECT id, attempts FROM plumbing_job WHERE state = 'running' AND kind = 'deadlines'"
    stale = rig.rows(sql)
    return lambda: any(each not in stale for each in rig.rows(sql))


def _is_idle(rig):
    with rig.reading() as rows:
        return not (
            rows("SELECT id FROM campaign_campaign WHERE noticed_through < last_event")
            or rows("SELECT id FROM campaign_notice WHERE settles_at IS NOT NULL")
            or rows("SELECT id FROM campaign_delivery WHERE state IN ('waiting', 'sending')")
        )


def _each_was_done_once(play, events):
    lines = [line for event in events for line in event["lines"]]
    said = [found for line in lines for found in re.findall(WHISPER, line["text"])]
    sent = [each for whispers in play.whispers.values() for each in whispers]
    assert sorted(said) == sorted(sent), f"{len(sent)} posts were sent, and the log has {len(said)}."
    done = [event["lines"][0]["text"] for event in events if event["actor_id"] is None]
    steps = [step for text in done for step in re.findall(r"^Round \d+(?: is rolled)?(?=:)", text)]
    meant = [f"Round {number + 1}{step}" for number in range(play.rounds) for step in (" is rolled", "")]
    assert steps == meant, f"In {play.rounds} rounds the schedule did this: {steps}."
    missed = [text for text in done if "missed a deadline" in text]
    assert len(missed) == len(done) - len(steps) == play.saves.total(), f"The defaults were {missed}."
    assert play.round() == play.rounds + 1, f"After {play.rounds} rounds it is round {play.round()}."
    rolled = sum(line["kind"] == "save" for line in lines)
    assert rolled == play.saves.total(), f"{play.saves.total()} saves were missed, and {rolled} rolled."


def _each_was_told_once(play, postmen, unnoted):
    """Gives the number of repeats. Each must be the same message, sent as the server died."""
    copies = Counter(each.name for each in postmen.messages)
    for name, count in copies.items():
        assert count <= 1 + unnoted[name], f"Message {name} came {count} times, with no kill to excuse it."
    seats = f"SELECT id FROM campaign_membership WHERE campaign_id = {play.campaign}"
    notices = play.rig.rows(f"SELECT * FROM campaign_notice WHERE member_id IN ({seats})")
    filed = [number for notice in notices for number in notice["posts"]]
    assert len(filed) == len(set(filed)) == sum(map(len, play.whispers.values())), "The inboxes are wrong."
    for player, whispers in play.whispers.items():
        for way in Postmen.WAYS:
            found, whose = partial(postmen.found, player, way), f"{player.name}'s {way}"
            assert sorted(found(WHISPER)) == sorted(whispers), f"{whose} lost or doubled a whisper."
            assert len(found(MISSED)) == play.saves[player], f"{whose} lost or doubled a missed deadline."
            # A turn that is over before its notice goes is rightly left out.
            assert len(found(ASKED)) <= play.saves[player], f"{whose} doubled a save."
            assert max(Counter(found(r"round \d+")).values(), default=1) == 1, f"{whose} doubled a round."
    return copies.total() - len(copies)
