"""A practice fight in the dice-pool game."""

from adventures.adventuring import Practising, Who
from campaign.access import Seat
from characters.pool.hands import dice_in_words
from characters.pool.loaded import load_pool_characters, pool_book
from rules.counts import count_range
from rules.dice.rolls import SeededDice
from rules.pool import cues
from rules.pool.book import standard_book
from rules.pool.creation import random_hero
from rules.pool.delving import Delvers
from rules.pool.exchanges import best_hand, best_skill
from rules.pool.npc_lines import EXAMPLE

_ROLLED = 40


def _describe(line: str) -> list[str]:
    book, sentences = standard_book(), []
    for kind in cues.read_foes(line, book):
        count = " to ".join(map(str, dict.fromkeys(count_range(kind.count))))
        dice, skill = best_hand(kind.hero, book).dice.value, best_skill(kind.hero, book)
        sentences.append(f"{count} × {kind.hero.name}: {dice_in_words(dice)}, with {skill or 'no skill'}.")
    return sentences


def _party(seat: Seat | None, who: Who) -> Delvers:
    if seat is None:
        book, dice = standard_book(), SeededDice(0)
        return Delvers([[random_hero(dice, book, dice.roll(6))] for _ in range(_ROLLED)], book)
    return Delvers([[each.hero for each in load_pool_characters(seat, who)]], pool_book(seat))


PRACTISING = Practising(
    example="Bandit, Body 2, Spear 1",
    hint=f"A number, a name and their scores, such as {EXAMPLE}.",
    caveat="with each using their best fighting skill",
    describe=_describe,
    party=_party,
)
