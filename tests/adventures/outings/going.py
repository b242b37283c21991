"""Going on outings, through the real actions."""

from adventures.models import Outing
from adventures.outings import homecoming, setting_out
from adventures.outings.offers import make_offer
from adventures.prepare.actions import add_adventure
from campaign.models import Campaign
from characters.gear import goods
from characters.models import Character, Item
from rules.adventures.markdown_file import read_markdown
from tests.adventures.narrator import playing
from tests.cast import Person

CAVE = """# The Cave

## Mouth

> A cold wind blows.

The troll is asleep. {first}

- [[Hall|Go in]]

## Hall

> It is warm in here.

{then} {{end triumph}}
"""


def offered(group, then="", first="", **terms):
    row = group.gm.do(add_adventure, read_markdown(CAVE.format(first=first, then=then)))
    return group.gm.do(make_offer, row, **{"needs_approval": False} | terms)


def go(person, offer, *party, gather=False):
    """The same person, in the run."""
    ids = [each.pk for each in party]
    outing = setting_out.set_out(person.user, person.campaign.pk, offer.pk, ids, gather)
    return Person(person.user, Campaign.objects.get(pk=outing.run_id))


def joined(away, friend, character):
    """The friend, in the run."""
    setting_out.come_along(friend.user, friend.campaign.pk, outing_of(away).pk, [character.pk])
    return Person(friend.user, away.campaign)


def outing_of(away):
    return Outing.objects.get(run_id=away.campaign.pk)


def finish(away):
    playing.choose(away, "Go in")
    return deliver(away)


def deliver(away):
    """As the job does. It gives the seconds that it would wait."""
    return homecoming.deliver(outing_of(away).pk)


def now(character):
    return Character.objects.select_related("purse").get(pk=character.pk)


def has(character, name):
    return sum(each.quantity for each in Item.objects.filter(purse=character.purse_id, name=name))


def meanwhile(person, change, *rows):
    def do(act, *rows):
        act.say("edit", "Something happens.")
        change(act, *rows)

    person.do(do, *rows)


def give(person, character, name, **columns):
    meanwhile(person, lambda act, it: goods.add_item(Item(purse=it.purse, name=name, **columns)), character)


def take(person, character, name, quantity=1):
    item = Item.objects.filter(purse=character.purse_id, name=name)[0]
    meanwhile(person, lambda act, it: goods.take_item(it, quantity), item)


def set_gold(person, character, gold):
    def change(act, it):
        it.purse.gold = gold
        it.purse.save()

    meanwhile(person, change, character)


def entry(person):
    return " ".join(line["text"] for line in person.last_event().lines)
