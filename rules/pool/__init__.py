"""The rules of the dice-pool game."""

from rules.pool.book import OWN_GROUP, Book, Skill, standard_book
from rules.pool.house import HouseRules
from rules.pool.values import ATTRIBUTES, MAX_ATTRIBUTE, MAX_SKILL, RANKS, Gear, Grade, Health, Hero

__all__ = [
    "ATTRIBUTES",
    "MAX_ATTRIBUTE",
    "MAX_SKILL",
    "OWN_GROUP",
    "RANKS",
    "Book",
    "Gear",
    "Grade",
    "Health",
    "Hero",
    "HouseRules",
    "Skill",
    "standard_book",
]
