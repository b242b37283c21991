"""One run, from place to place by any open exit."""

from dataclasses import dataclass, field

from rules.adventures import routes
from rules.adventures.narration import DEAD, STUCK, is_death, is_going_round, on_arrival, on_leaving
from rules.adventures.odds.facts import Test, test_of
from rules.adventures.odds.run import MOST_MOVES, UNFINISHED, Over
from rules.adventures.odds.script import Ready, Script
from rules.adventures.place_text import Exit
from rules.adventures.values import Place
from rules.clock import MINUTE


@dataclass(slots=True)
class Way:
    """`route` is kept once it is known, unless a condition could change it."""

    exit: Exit
    is_open: Test | None
    cues: list[Ready]
    route: list["Stop"] | None = None
    seconds: int = 0
    # What is left of its cues in the run numbered `run`.
    left: list[Ready] = field(default_factory=list)
    run: int = 0


@dataclass(slots=True)
class Stop:
    """A place that some run has come to."""

    place: Place
    cues: list[Ready]
    ways: list[Way]
    has_conditions: bool
    left: list[Ready] = field(default_factory=list)
    run: int = 0
    runs: int = 0


class Walk:
    def __init__(self, script: Script) -> None:
        self.script, self.adventure, self.run, self.party = script, script.adventure, script.run, script.party
        self.stops: dict[int, Stop] = {}
        self.wanderers = script.tables.name_of(self.adventure.wandering_table)
        self.runs = self.moves = 0

    def play(self, start: Place) -> tuple[str, Place]:
        """How the run ended, and where."""
        self.runs += 1
        self.run.begin()
        self.here = self._come_to(self._stop(start))
        try:
            self.run.settle()
            self._arrive()
            return self._wander(), self.here.place
        except Over as over:
            return DEAD if is_death(over.word) else over.word, self.here.place
        except RecursionError:
            # A table that rolls itself again after a save.
            return UNFINISHED, self.here.place
        finally:
            # The rest of a cue may end the run, or send the party on, before such a place's turn comes.
            for number in self.run.sent:
                self._come_to(self._stop(self.adventure.by_number[number]))

    def _wander(self) -> str:
        """Most of the time goes here, so a move to a place that has nothing left to do calls nothing."""
        run, party, number, random = self.run, self.party, self.runs, self.party.draws.random
        here, made = self.here, 0
        try:
            for made in range(1, MOST_MOVES + 1):
                ways = self._open(here) if here.has_conditions else here.ways
                if not ways:
                    made -= 1
                    return STUCK
                way = ways[int(random() * len(ways))]
                if way.cues and self._is_diverted(way):
                    here = self.here
                    continue
                for here in way.route or self._route(here, way):  # noqa: B020
                    if here.run != number:
                        self._come_to(here)
                self.here = here
                party.now += way.seconds
                if party.now >= run.due:
                    run.catch_up()
                if here.left or run.met:
                    self._arrive()
                    here = self.here
            return UNFINISHED
        finally:
            self.moves += made

    def _arrive(self) -> None:
        """Does all that needs no word from a player."""
        run = self.run
        while True:
            self.here.left = self.script.play(self.here.left)
            while run.met and not run.going:
                run.met = False
                self.script.roll(self.wanderers)
            if not run.going:
                break
            self._be_sent()
        run.hops.clear()
        run.answers = run.rolls = 0

    def _be_sent(self) -> None:
        run = self.run
        self.here = self._come_to(self._stop(self.adventure.by_number[run.going]))
        run.hops.append(run.going)
        run.going = run.rolls = 0
        if len(run.sent) > MOST_MOVES or is_going_round(self.adventure, run.hops):
            raise Over(UNFINISHED)

    def _is_diverted(self, way: Way) -> bool:
        way.left, way.run = self.script.play(way.left if way.run == self.runs else way.cues), self.runs
        if not self.run.going:
            self.run.met = False
            return False
        self._be_sent()
        self._arrive()
        return True

    def _come_to(self, stop: Stop) -> Stop:
        if stop.run != self.runs:
            stop.run, stop.left = self.runs, stop.cues
            stop.runs += 1
        return stop

    def _open(self, stop: Stop) -> list[Way]:
        living = self.party.living
        return [way for way in stop.ways if way.is_open is None or way.is_open(living)]

    def _route(self, start: Stop, way: Way) -> list[Stop]:
        if way.exit.ending:
            raise Over(way.exit.ending)

        def open_from(place: Place) -> list[Exit]:
            return [each.exit for each in self._open(self._stop(place))]

        route = list(map(self._stop, routes.run_on(self.adventure, start.place, way.exit, open_from)))
        rooms = sum(not stop.place.is_bare_corridor for stop in route)
        way.seconds = rooms * self.adventure.pace.move * MINUTE
        if not any(stop.has_conditions and stop.place.is_bare_corridor for stop in route):
            way.route = route
        return route

    def _stop(self, place: Place) -> Stop:
        if place.number not in self.stops:
            ways = [
                self._way(place, it) for it in self.adventure.exits(place) if not (it.secret or it.problem)
            ]
            self.script.note_unread(place.parts.cues, place.heading)
            cues = self.script.ready(on_arrival(place), place.heading)
            self.stops[place.number] = Stop(place, cues, ways, any(way.is_open for way in ways))
        return self.stops[place.number]

    def _way(self, place: Place, way: Exit) -> Way:
        parse_money = self.script.scope.dialect.parse_money
        is_open = test_of(way.condition, self.run, parse_money) if way.condition else None
        return Way(way, is_open, self.script.ready(on_leaving(place, way), place.heading))
