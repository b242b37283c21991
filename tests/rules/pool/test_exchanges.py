from itertools import product

from rules.pool import Hero
from rules.pool.book import standard_book
from rules.pool.exchanges import fighting_skills, pairings


def test_only_a_combat_skill_a_fireball_or_plain_body_can_fight():
    skills = {"Literacy": 4, "Fireball": 4, "Staff": 1, "Spear": 2, "Invisibility": 3}
    hero = Hero(name="Wren", attributes={"Body": 2}, skills=skills)
    assert fighting_skills(hero, standard_book()) == ["Spear", "Staff", "Fireball", ""]


def test_the_sides_pair_off_in_turn_unless_a_hero_wants_another():
    assert pairings([1, 2], [7, 8, 9], {}) == [(1, 7), (2, 8), (1, 9)]
    assert pairings([1, 2], [7, 8], {1: 8}) == [(1, 8), (2, 7)]
    assert pairings([1, 2, 3], [7, 8], {3: 8}) == [(1, 7), (2, 8), (3, 8)]


def test_no_choice_of_rivals_lets_a_foe_off():
    for wishes in product([0, 7, 8, 9], repeat=4):
        pairs = pairings([1, 2, 3, 4], [7, 8, 9], dict(enumerate(wishes, 1)))
        assert {foe for _, foe in pairs} == {7, 8, 9}
