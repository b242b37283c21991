from dataclasses import replace

from campaign.book_actions import archive_entry
from characters.advancement.actions import pick_edge
from delvekeep.homebrew.actions import remove_entry, revise_entry
from delvekeep.homebrew.house_rules import set_house_rule
from rules.tnt.entries import Edge, Gear
from tests.invariants.moves import hero


def set_the_selling_price(group, rng):
    group.gm.do(set_house_rule, "selling_percent", rng.randint(0, 100))


def invent_and_delete_gear(group, rng):
    gear = Gear(name=f"Trinket {rng.randint(1, 999)}", description="")
    group.gm.do(revise_entry, "items", gear)
    group.gm.do(remove_entry, "items", gear.name)


def grant_rename_and_retire_an_edge(group, rng):
    edge = Edge(name=f"Knack {rng.randint(1, 999)}", description="", improves="STR", bonus=2)
    renamed = replace(edge, name=f"Great {edge.name}")
    group.gm.do(revise_entry, "edges", edge)
    group.gm.do(pick_edge, hero(rng), edge.name, overrule="A gift")
    group.gm.do(revise_entry, "edges", renamed, edge.name)
    group.gm.do(remove_entry, "edges", renamed.name)


def hide_or_restore_the_dagger(group, rng):
    items = group.gm.seat.book.items
    group.gm.do(archive_entry, "items", "Dagger", items["Dagger"] not in items.archived)
