"""No transfer or split creates or destroys money or items, alone or in a race."""

import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from characters.models import Item, Purse
from parties import access, actions as parties
from parties.models import Party
from rules import format_money
from tests.cast import Person, gather


def wealth():
    items = Counter()
    for item in Item.objects.all():
        items[str(item)] += item.quantity
    return sum(Purse.objects.values_list("gold", flat=True)), items


def set_out(group):
    pairs = [("aldric", group.player), ("borin", group.player), ("sefa", group.friend)]
    cast = [(group.hero(name, person), person) for name, person in pairs]
    group.gm.post("drop_loot", 1, gold="500.01", ware="*", name="Opal", quantity=9)
    return cast


def any_request(rng, cast):
    """Who sends what. Some ask for more than there is."""
    (who, person), (other, _) = rng.sample(cast, 2)
    amount, quantity = format_money(rng.randint(1, 9000)), rng.choice([1, 1, 2])
    carried = rng.choice([*Item.objects.filter(purse=who.purse_id).values_list("pk", flat=True)] or [0])
    stashed = rng.choice([*Item.objects.filter(purse__party__number=1).values_list("pk", flat=True)] or [0])
    among = [each.pk for each, _ in rng.sample(cast, rng.randint(1, 3))]
    requests = [
        ("deposit_gold", [1], {"who": who.pk, "amount": amount}),
        ("take_gold", [1], {"who": who.pk, "amount": amount}),
        ("split_gold", [1], {"who": among, "amount": amount}),
        ("deposit_item", [1], {"item": carried, "quantity": quantity}),
        ("take_item", [1, stashed], {"who": who.pk, "quantity": quantity}),
        ("claim_item", [1, stashed, who], {}),
        ("give_gold", [who], {"to": other.pk, "amount": amount}),
        ("give_item", [carried], {"to": other.pk, "quantity": quantity}),
    ]
    return person, *rng.choice(requests)


def assert_ledgers_add_up():
    for party in Party.objects.filter(disbanded=False):
        balance, items = 0, Counter()
        for entry in party.ledger.order_by("pk"):
            balance += entry.gold
            items[entry.item] += entry.quantity
            assert entry.balance == balance >= 0
        assert balance == party.gold
        assert items.total() == sum(item.quantity for item in access.stash(party))


def at_once(requests):
    """Send each request from its own thread and connection, and give the statuses."""
    start = Barrier(len(requests))
    senders = [Person(person.user, person.campaign) for person, *_ in requests]
    assert all(sender.client for sender in senders)

    def send(sender, request):
        _, route, ids, data = request
        start.wait()
        try:
            return sender.post(route, *ids, **data).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(len(requests)) as pool:
        return list(pool.map(send, senders, requests))


@pytest.mark.parametrize("seed", range(2))
def test_no_transfer_or_split_changes_what_there_is(group, seed):
    rng, cast = random.Random(seed), set_out(group)
    scouts = group.gm.do(parties.create_party, "The scouts")
    group.gm.post("drop_loot", 2, gold="7.77", ware="*", name="Opal", quantity=2)
    before, tried, done = wealth(), set(), set()
    for _ in range(70):
        person, route, ids, data = any_request(rng, cast)
        tried.add(route)
        if person.post(route, *ids, **data).status_code == 200:
            done.add(route)
        assert wealth() == before
    group.gm.do(parties.disband, scouts)
    assert wealth() == before
    assert done == tried
    assert_ledgers_add_up()


@pytest.mark.django_db(transaction=True)
def test_nor_do_requests_that_arrive_together():
    rng, cast = random.Random(3), set_out(gather())
    before = wealth()
    statuses = [each for _ in range(6) for each in at_once([any_request(rng, cast) for _ in range(6)])]
    assert set(statuses) <= {200, 404, 422}
    assert statuses.count(200) > len(statuses) / 2
    assert wealth() == before
    assert not Purse.objects.filter(gold__lt=0).exists()
    assert_ledgers_add_up()


@pytest.mark.django_db(transaction=True)
def test_of_two_who_take_the_last_item_at_once_exactly_one_has_it():
    group = gather()
    rivals = set_out(group)[1:]
    group.gm.post("drop_loot", 1, ware="*", name="Idol")
    idol = Item.objects.get(name="Idol")
    statuses = at_once([(person, "claim_item", [1, idol, who], {}) for who, person in rivals])
    assert sorted(statuses) == [200, 422]
    winner = rivals[statuses.index(200)][0]
    assert list(Item.objects.filter(name="Idol").values_list("purse", "quantity")) == [(winner.purse_id, 1)]
