from characters.models import Character, Item, Purse
from parties import access, actions as parties
from parties.hirelings import actions as hirelings
from parties.stash import actions as stash
from rules import tnt
from tests.invariants.moves import hero, heroes, pick


def _in_a_party(group, rng, action, *args):
    number = pick(rng, access.parties(group.gm.seat)).number
    group.gm.do(lambda act, *args: action(act, access.party(act.seat, number), *args), *args)


def found_a_party(group, rng):
    group.gm.do(parties.create_party, f"Company {rng.randint(1, 99)}", heroes(rng))


def reorganise_a_party(group, rng):
    choices = [
        (parties.rename, f"Band {rng.randint(1, 99)}"),
        (parties.move, heroes(rng)),
        (parties.disband,),
    ]
    _in_a_party(group, rng, *rng.choice(choices))


def drop_loot(group, rng):
    def drop(act, party):
        stash.drop_loot(act, party, 5000, [Item.of(tnt.Item("Opal", quantity=2, loot=True), Purse())])

    _in_a_party(group, rng, drop)


def move_party_gold(group, rng):
    choices = [(stash.deposit_gold, hero(rng)), (stash.take_gold, hero(rng)), (stash.split, heroes(rng))]
    _in_a_party(group, rng, *rng.choice(choices), rng.randint(1, 900))


def stash_an_item(group, rng):
    _in_a_party(group, rng, stash.deposit_item, pick(rng, Item.objects.filter(purse=hero(rng).purse_id)), 1)


def claim_an_item(group, rng):
    item = pick(rng, Item.objects.filter(purse__party__isnull=False))
    group.gm.do(stash.take_item, item.purse.party, hero(rng), item)


def hire(group, rng):
    _in_a_party(group, rng, hirelings.hire, tnt.Creature("Odo", 12), group.friend.user.pk)


def change_a_hireling(group, rng):
    hireling = pick(rng, Character.objects.filter(npc=False, dismissed=False).exclude(mr=None))
    if rng.random() < 0.5:
        group.gm.do(hirelings.edit, hireling, mr=rng.randint(5, 40))
    else:
        group.gm.do(hirelings.dismiss, hireling)
