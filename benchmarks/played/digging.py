"""A stocked dungeon in place of a campaign's fight, with every place reached and a torch alight."""

from itertools import count

from adventures.play import runs
from adventures.play.delve import Delve, must_be_under_way
from adventures.stocking.actions import Fit, draw
from adventures.turns.light import light_torch
from campaign.access import Agent
from campaign.engine.context import ActionContext
from campaign.engine.perform import perform
from combat.access import running
from combat.fights.endings import end_fight
from parties.access import party
from rules.adventures import routes
from rules.adventures.generator import draw_dungeon
from rules.adventures.stocking import Danger
from rules.adventures.values import Place

SEED = 1


def dig(campaign: int, places: int) -> list[int]:
    """Gives a round of rooms to walk, out and back, each next to the one before."""
    rooms = next(
        size for size in count(max(places // 3, 3)) if len(draw_dungeon(size, SEED).places) >= places
    )

    def prepare(act: ActionContext) -> list[int]:
        first = party(act.seat, 1)
        row = draw(act, rooms, SEED, Fit(Danger.FAIR, first))
        if fight := running(act.seat):
            end_fight(act, fight)
        runs.enter(act, row, first)
        delve = must_be_under_way(act.seat, first)
        start = delve.place.number
        runs.arrive(act, delve.marker, [*delve.adventure.by_number, start])
        light_torch(act, delve.members[0])
        way = [delve.place]
        while len(way) < 6 and (onward := [it for it in _next_rooms(delve, way[-1]) if it not in way]):
            way.append(onward[0])
        return [place.number for place in (*way[1:], *way[-2::-1])]

    return perform(Agent("Benchmark"), campaign, prepare).result or []


def _next_rooms(delve: Delve, place: Place) -> list[Place]:
    return routes.beyond(delve.adventure, place, place, delve.open_exits)
