"""Whatever is done can be undone, and every game table is then as it was."""

import inspect
import pkgutil
import random
from contextlib import suppress
from importlib import import_module
from itertools import product

import pytest
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.http import Http404

from campaign.awaited.keeping import work_out
from campaign.engine.refusal import Refusal
from campaign.engine.undo import plan
from campaign.models import Event
from combat.models import Combatant, Contender
from delvekeep.archive.shapes import misfit
from delvekeep.archive.tables import EXPORTED
from rules.errors import RuleError
from tests.cast import game_tables
from tests.characters.pool.company import travellers
from tests.invariants import moves

MOVES = {
    f"{found.name}.{name}": move
    for found in pkgutil.iter_modules(moves.__path__)
    for name, move in inspect.getmembers(import_module(f"{moves.__name__}.{found.name}"), inspect.isfunction)
    if move.__module__ == f"{moves.__name__}.{found.name}" and not name.startswith("_")
}
TOPICS = sorted({name.partition(".")[0] for name in MOVES})
GAME_OF = {topic: getattr(import_module(f"{moves.__name__}.{topic}"), "GAME", "tnt") for topic in TOPICS}
MOST_TRIES = 40
MIXED_IN = 12


class Evening:
    def __init__(self, group, topic):
        self.group, self.gm, self.topic, self.rng = group, group.gm, topic, random.Random(topic)
        self.start, self.since = game_tables(), group.gm.last_event().number

    def events(self):
        return Event.objects.filter(number__gt=self.since, standing=True, undoable=True).order_by("number")

    def declared_actions(self):
        return self.events().filter(targets=[])

    def attempt(self, name):
        """Whether the move ran to its end and made an Event."""
        last = self.gm.last_event()
        with suppress(RuleError, PermissionDenied, Http404, moves.NothingToDo):
            MOVES[name](self.group, self.rng)
            return self.gm.last_event() != last
        return False

    def play_every_move(self, after_each):
        """Each of the topic's moves at least once, and then a random mix of them with everyone else's."""
        own = [name for name in MOVES if name.startswith(f"{self.topic}.")]
        waiting = set(own)
        for _ in range(MOST_TRIES):
            if waiting:
                waiting -= self.play([*sorted(waiting), self.rng.choice(own)], after_each)
        assert not waiting, f"These moves never succeeded: {sorted(waiting)}"
        ours = [name for name in sorted(MOVES) if GAME_OF[name.partition(".")[0]] == GAME_OF[self.topic]]
        self.play(self.rng.sample(ours, min(MIXED_IN, len(ours))) + self.rng.choices(own, k=3), after_each)

    def play(self, names, after_each):
        done = set()
        for name in self.rng.sample(names, len(names)):
            if self.attempt(name):
                done.add(name)
                self.check_waits(name)
                after_each()
        return done

    def rewind(self, event):
        self.gm.undo(event, [blocker.number for blocker in plan(self.gm.seat, event)[1]])
        check_soundness()
        self.check_waits("undo")

    def check_waits(self, after):
        """Asking only some of the sources again has given what asking them all does."""
        kept = self.gm.seat.campaign.waits
        work_out(self.group.campaign.pk)
        assert self.gm.seat.campaign.waits == kept, after


def check_soundness():
    connection.check_constraints()
    fighting = Combatant.objects.filter(fight__ended=False, fight__paused=False, left="")
    for places in (fighting, Contender.objects.all()):
        people = list(places.values_list("character", flat=True))
        assert len(people) == len(set(people)), "Someone is in two fights."


@pytest.fixture(params=TOPICS)
def evening(request, guarded):
    if GAME_OF[request.param] == "pool":
        group = request.getfixturevalue("pool_group")
        travellers(group)
    else:
        group, *_ = map(request.getfixturevalue, ["group", "aldric", "borin", "sefa"])
    return Evening(group, request.param)


@pytest.mark.slow
def test_undoing_in_reverse_passes_through_every_earlier_state_and_so_does_redoing(evening):
    states = {0: evening.start}
    evening.play_every_move(lambda: states.update({evening.gm.last_event().number: game_tables()}))
    assert game_tables() != evening.start
    # No other test sees so many states of play, and an archive of any of them must be taken back in.
    for state, (table, label) in product(states.values(), EXPORTED.items()):
        assert not [(column, row) for row in state.get(label, ()) if (column := misfit(table, row))]
    undone = []
    while latest := evening.declared_actions().last():
        before = game_tables()
        evening.rewind(latest)
        undone.append((evening.gm.last_event(), before))
        # A move's steps go together, which may leave a state that never was.
        newest = max(evening.declared_actions().values_list("number", flat=True), default=0)
        gaps = Event.objects.filter(number__lt=newest, standing=False).exists()
        if newest in states and not gaps:
            assert game_tables() == states[newest], latest.lines
    assert game_tables() == evening.start
    for undoing, before in reversed(undone):
        evening.gm.undo(undoing)
        assert game_tables() == before


def test_undoing_and_redoing_in_any_order_amid_play_ends_where_it_began(evening):
    rng, gm = evening.rng, evening.gm

    def change_our_minds():
        if rng.random() < 0.3:
            before = game_tables()
            evening.rewind(rng.choice(list(evening.declared_actions())[-8:]))
            if rng.random() < 0.6:
                gm.undo()
                assert game_tables() == before
        if rng.random() < 0.2 and (undoings := list(evening.events().filter(kind="undo"))):
            with suppress(Refusal):
                gm.undo(rng.choice(undoings))
            check_soundness()

    evening.play_every_move(change_our_minds)
    while declared_actions := list(evening.declared_actions()):
        evening.rewind(rng.choice(declared_actions))
    assert game_tables() == evening.start
