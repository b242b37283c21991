"""Random runs of drawn dungeons through the real actions: two dozen, or as many as ENDLESS_RUNS says."""

import os
import re
from collections import Counter
from random import Random

import pytest

from accounts.models import User
from adventures.adventuring import adventuring
from adventures.narrator import choices, endless
from adventures.narrator.gamebook import Gamebook
from adventures.narrator.solos import heroes, the_delve
from rules.adventures.routes import route_to
from tests.adventures.narrator.playing import choose, offered, roll, solo
from tests.cast import Person

RUNS = int(os.environ.get("ENDLESS_RUNS", "24"))
BATCH = 50
ROAMING, MOST_STEPS, FLEEING = 16, 600, 0.05


def begun(user, game, seed):
    """Every fourth has a party of three."""
    person = Person(user, endless.create_endless(user, game, seed))
    for _ in range(1 if seed % 4 else 3):
        person.do(adventuring(person.seat).narrating.roll_character)
    person.do(endless.set_off, seed)
    return person


def pick(person, chance, roaming):
    """Any choice that does not leave, with a liking for new places. Once that is done, the way home."""
    delve, options = the_delve(person.seat), offered(person)
    adventure, start = delve.adventure, delve.adventure.places[0]
    ways = {each: adventure.exits(delve.place)[each.number] for each in options if each.kind == "exit"}
    home = route_to(adventure, delve.place, start, delve.open_exits, adventure.by_number)
    assert home or delve.place is start, f"No open way leads out of {delve.place}"
    if not roaming:
        return next(each for each, way in ways.items() if way.to == (home[0].number if home else 0))
    staying = [each for each in options if each not in ways or not ways[each].ending]
    return chance.choices(
        staying, [1 + 5 * (it in ways and ways[it].to not in delve.marker.reached) for it in staying]
    )[0]


def run_away(person):
    """By the page's own button."""
    page = person.get("solo").text
    fight, number = re.search(r'"fight": (\d+), "round": (\d+)', page).groups()
    if 'value="flee"' in page:
        assert person.post("solo_fight", order="flee", fight=fight, round=number).status_code == 200


def play(person, chance, tally):
    made = 0
    for _ in range(MOST_STEPS):
        now = solo(person)
        assert not now.stopped
        if now.ending:
            return now.ending
        if now.stage == "way":
            person.do(choices.choose, now.turn, pick(person, chance, made < ROAMING).key)
            made += 1
        elif now.stage == "fight" and chance.random() < FLEEING:
            run_away(person)
        else:
            person.do(choices.go_on, now.turn)
        tally["rounds"] += now.stage == "fight"
        tally["fights"] += now.stage == "fight" != solo(person).stage
    raise AssertionError("It never ends")


@pytest.mark.slow
@pytest.mark.parametrize("first", range(0, RUNS // 2, BATCH))
@pytest.mark.parametrize("game", ["tnt", "pool"])
def test_random_runs_meet_no_error_and_no_dead_end_and_mostly_get_out(guarded, settings, game, first):
    user, tally, seeds = User.objects.create(username="delver"), Counter(), range(RUNS // 2)[first:][:BATCH]
    for seed in seeds:
        settings.DICE_SEED = seed
        person = begun(user, game, seed)
        ending = play(person, Random(seed), tally)
        assert ending in ("victorious", "escaped", "dead"), seed
        if ending == "victorious":
            assert all(each.xp >= 150 or each.skill_points for each in heroes(person.seat)), seed
        tally[ending] += 1
    print(game, dict(tally))
    assert tally["victorious"] and tally["dead"] < len(seeds) / 2
    assert tally["rounds"] / tally["fights"] < 8


def test_a_door_is_marked_only_once_the_party_has_been_beyond_it(player):
    me = begun(player.user, "tnt", 1)

    def marks():
        return {each.wording: each.bearing for each in Gamebook(the_delve(me.seat), solo(me)).ways}

    def take(wording):
        choose(me, wording)
        while solo(me).stage in ("fight", "roll"):
            roll(me)

    assert not any(marks().values())
    door = next(wording for wording in marks() if "leave" not in wording)
    take(door)
    [back] = [wording for wording, mark in marks().items() if mark]
    assert marks()[back] == "leads back"
    take(back)
    assert [wording for wording, mark in marks().items() if mark] == [door]
