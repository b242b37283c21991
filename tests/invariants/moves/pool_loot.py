from characters.models import Item
from parties.access import party
from parties.models import Party
from parties.stash import actions as stash
from tests.invariants.moves import hero, pick

GAME = "pool"


def _party(group, rng):
    return pick(rng, Party.objects.filter(campaign=group.campaign))


def drop(group, rng):
    rope = Item(name=f"Rope {rng.randrange(1000)}", grade=rng.randint(1, 3), skills=["Swim"])
    group.gm.do(lambda act: stash.drop_loot(act, party(act.seat, 1), rng.choice([35, 1200]), [rope]))


def take_gear(group, rng):
    ours = _party(group, rng)
    item = pick(rng, Item.objects.filter(purse=ours.purse_id))
    group.gm.do(stash.take_item, ours, hero(rng), item)


def share_coins(group, rng):
    group.gm.do(stash.split, _party(group, rng), [hero(rng)], 7)
