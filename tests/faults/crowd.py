"""Many clients in one campaign: `load` leaves the server alone, and `kills` keeps killing it."""

import random
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import httpx

from tests.faults.audit import Audit
from tests.faults.moves import Moves
from tests.faults.rig import wait_for

# A stale id is 404, and a rule's refusal 422.
ORDINARY = {200, 404, 422}
REPEATS = {"once": 8, "again": 1, "twice at once": 1}
# In fewer actions, a rare kind may by chance never succeed.
ENOUGH_FOR_EVERY_KIND = 1000


class Crowd:
    def __init__(self, rig, options, name, expects_kills=False):
        self.options, self.seed, self.expects_kills = options, f"{options.seed}-{name}", expects_kills
        self.moves = Moves(rig)
        self.audit = Audit(rig, self.moves.first_event)
        self.requests, self.cut_off = [], []
        self.serving, self.abandoned = threading.Event(), False
        self.serving.set()

    def play(self, meanwhile=lambda turns: None):
        with ThreadPoolExecutor(self.options.clients) as clients:
            turns = [clients.submit(self._turn, number) for number in range(self.options.actions)]
            try:
                meanwhile(turns)
                for turn in turns:
                    turn.result()
            finally:
                self.abandoned = True
                self.serving.set()
        events = self.audit.check(self.requests, settled=True)
        self._check_variety()
        repeated = sum(len(request.answers) > 1 for request in self.requests)
        refused = sum(all(each.status != 200 for each in request.answers) for request in self.requests)
        return f"{len(self.requests)} actions, {repeated} sent twice, {refused} refused, {events} Events"

    def _turn(self, number):
        self.serving.wait()
        if self.abandoned:
            return
        rng = random.Random(f"{self.seed}-{number}")
        repeat = rng.choices(list(REPEATS), list(REPEATS.values()))[0]
        request = self.moves.any(rng)
        request.fields["key"] = f"{self.seed}-{number}"
        self.requests.append(request)
        if repeat == "twice at once":
            with ThreadPoolExecutor(2) as twins:
                list(twins.map(self._send, [request, request]))
            return
        first = self._send(request)
        if repeat == "again":
            second = self._send(request)
            assert first.event in (None, second.event), f"A repeated {request.kind} got another answer."

    def _send(self, request):
        """Like a page, a client that gets no answer sends the same request again, with the same key."""
        while not self.abandoned:
            try:
                answer = request.sender.act(request.path, **request.fields)
            except (httpx.NetworkError, httpx.RemoteProtocolError):
                if not self.expects_kills:
                    raise
                self.cut_off.append(request)
                time.sleep(0.05)
                self.serving.wait()
                continue
            assert answer.status in ORDINARY, f"{request.path} answered {answer.status}: {answer.text[:300]}"
            request.answers.append(answer)
            return answer
        raise RuntimeError("The run was abandoned.")

    def _check_variety(self):
        """A run in which nearly everything is refused would pass every other check."""
        tried = Counter(request.kind for request in self.requests)
        done = Counter(request.kind for request in self.requests if request.events)
        tally = ", ".join(f"{kind} {done[kind]}/{count}" for kind, count in sorted(tried.items()))
        if self.options.verbose:
            print(f"  done/tried: {tally}")
        assert done.total() > tried.total() / 2, f"Most actions did nothing: {tally}"
        if tried.total() >= ENOUGH_FOR_EVERY_KIND:
            assert done.keys() == tried.keys(), f"A kind of action never succeeded: {tally}"


def load(rig, options):
    with rig.quiet_log():
        return Crowd(rig, options, "load").play()


def kills(rig, options):
    crowd = Crowd(rig, options, "kills", expects_kills=True)
    rng = random.Random(crowd.seed)

    def keep_killing(turns):
        # Evenly, and early enough that every client is still busy at the last one.
        gap = (options.actions - 2 * options.clients) / (options.kills + 1)
        for count in range(1, options.kills + 1):
            wait_for("the next kill", lambda due=count * gap: sum(each.done() for each in turns) >= due)
            time.sleep(rng.uniform(0, 0.05))
            crowd.serving.clear()
            rig.site.kill()
            rig.site.start()
            crowd.audit.check(list(crowd.requests), settled=False)
            crowd.serving.set()

    with rig.quiet_log():
        summary = crowd.play(keep_killing)
    assert len(crowd.cut_off) >= options.kills, "The kills interrupted too little. Give more --actions."
    return f"{options.kills} kills cut off {len(crowd.cut_off)} requests; {summary}"
