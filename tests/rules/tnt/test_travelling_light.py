from dataclasses import replace

from rules import tnt
from rules.dice.rolls import SeededDice
from rules.tnt.sheet import work_out_hero
from rules.tnt.travelling_light import light_hero, lightened

BOOK = tnt.standard_book()


def test_load_costs_at_most_two_dex_and_nothing_is_lost():
    for seed in range(40):
        usual, light = tnt.random_hero(SeededDice(seed), BOOK), light_hero(SeededDice(seed), BOOK)
        assert work_out_hero(light, BOOK).dex_penalty <= 2
        assert light.items[0].where == tnt.Where.WIELDED
        assert [each.item for each in light.items] == [each.item for each in usual.items]
        assert replace(light, items=()) == replace(usual, items=())


def test_the_stronger_bring_more():
    hero = tnt.random_hero(SeededDice(1), BOOK, character_class="Wizard")

    def brought(strength):
        items = lightened(replace(hero, attributes={**hero.attributes, "STR": strength}), BOOK).items
        kept = {each.item for each in items if each.where != tnt.Where.STORED}
        return kept & {"Soft Leather", "Round Shield", "Torch", "Rope", "Iron Pitons"}

    assert brought(13) == {"Soft Leather", "Torch"}
    assert brought(16) == {"Soft Leather", "Round Shield", "Torch"}
    assert brought(40) == {"Soft Leather", "Round Shield", "Torch", "Rope"}
