from dataclasses import replace

from characters.models import Draft, Item
from characters.pool import creation, gear, scores
from rules import pool
from tests.invariants.moves import hero, pick, player_of

GAME = "pool"
WREN = pool.Hero(name="Wren", attributes={"Body": 3, "Intellect": 2, "Social": 2})


def _gear(rng):
    return pool.Gear(f"Tool {rng.randrange(1000)}", rng.choice(list(pool.Grade)), ("Bows",))


def _item(rng):
    return pick(rng, Item.objects.filter(purse=hero(rng).purse_id))


def begin(group, rng):
    group.player.do(creation.begin_draft)


def finish(group, rng):
    draft = pick(rng, Draft.objects.filter(campaign=group.campaign))
    group.gm.do(creation.choose, draft, {"name": "Wren", "attributes": dict(WREN.attributes)})
    group.gm.do(creation.finish_draft, draft)


def at_random(group, rng):
    group.friend.do(creation.create_random)


def upload_and_spend(group, rng):
    wren = group.player.do(creation.upload, replace(WREN, attribute_points=1, skill_points=1))
    group.player.do(scores.raise_attribute, wren, "Body")
    group.player.do(scores.raise_skill, wren, "Flight")


def correct(group, rng):
    group.gm.do(scores.correct, hero(rng), {"Body": rng.randint(1, 6)}, {"Swim": rng.randint(0, 3)})


def coins(group, rng):
    character = hero(rng)
    player_of(group, character).do(gear.change_coins, character, rng.choice([-12, 250]))


def add_gear(group, rng):
    character = hero(rng)
    player_of(group, character).do(gear.add_gear, character, _gear(rng), rng.choice([0, 30]))


def edit_gear(group, rng):
    group.gm.do(gear.edit_gear, _item(rng), _gear(rng))


def give_gear(group, rng):
    group.gm.do(gear.give_gear, _item(rng), hero(rng))


def discard_gear(group, rng):
    group.gm.do(gear.discard_gear, _item(rng))
