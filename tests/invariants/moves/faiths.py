from dataclasses import replace

from campaign.book_actions import archive_entry
from religions.pantheon import actions as pantheon
from rules.tnt.entries import God, Order
from tests.invariants.moves import hero, pick


def invent_a_god(group, rng):
    god = God(name=f"Idol {rng.randint(1, 999)}", description="", people="Orcs", list="good", cheap=("Oath",))
    group.gm.do(pantheon.save_patron, god)


def rename_a_followed_god(group, rng):
    god = group.gm.seat.book.gods[hero(rng).god or "Gurrsh"]
    group.gm.do(pantheon.save_patron, replace(god, name=f"Mask {rng.randint(1, 999)}"), god.name)


def archive_or_restore_a_god(group, rng):
    gods = group.gm.seat.book.gods
    group.gm.do(archive_entry, "gods", "Golgaar", gods["Golgaar"] not in gods.archived)


def profess(group, rng):
    group.gm.do(pantheon.profess, hero(rng), pick(rng, group.gm.seat.book.gods.names))


def found_and_join_an_order(group, rng):
    order = Order(name=f"Lodge {rng.randint(1, 999)}", description="", dear=("Light",))
    group.gm.do(pantheon.save_patron, order)
    group.gm.do(pantheon.join_order, hero(rng), order.name, overrule="An honorary member")
