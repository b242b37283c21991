"""From a draft's dice and choices to the rules' values, however far it has got."""

from dataclasses import replace

from characters.models import Draft
from rules import tnt
from rules.dice import GivenDice, Rolled
from rules.tnt import origins, outfitting


def rolls(draft: Draft) -> tuple[Rolled, ...]:
    return tnt.roll_scores(GivenDice(draft.score_faces))


def totals(draft: Draft) -> list[int]:
    return [rolled.total for rolled in rolls(draft)]


def race_roll(draft: Draft) -> tnt.RaceRoll:
    return tnt.roll_race(GivenDice(draft.race_faces))


def suggestion(draft: Draft, book: tnt.Book) -> dict[str, int]:
    usual = tnt.suggest_assignment(totals(draft), book.classes[draft.character_class])
    return origins.placed_for(draft.homeland, usual)


def scores(draft: Draft, book: tnt.Book) -> dict[str, int]:
    """As assigned, or as suggested until they are, with the race roll once it is placed."""
    placed = draft.attributes or suggestion(draft, book)
    if not (draft.raised or draft.lowered):
        return dict(placed)
    return tnt.apply_race_roll(placed, book.races[draft.race], race_roll(draft), draft.raised, draft.lowered)


def starting_gear(draft: Draft, book: tnt.Book) -> tuple[tnt.Item, ...]:
    return tnt.starting_gear(draft.arms, book, draft.weapons)


def hero_so_far(draft: Draft, book: tnt.Book) -> tnt.Hero | None:
    """What the sheet would be. There is none before a class is chosen, and no load before the weapons are."""
    if not draft.character_class:
        return None
    hero = tnt.Hero(
        name=draft.name,
        race=draft.race,
        character_class=draft.character_class,
        god=draft.god,
        attributes=scores(draft, book),
    )
    return _with_extras(hero, draft, book) if draft.arms else hero


def finished_hero(draft: Draft, book: tnt.Book) -> tnt.Hero:
    tnt.check_assignment(totals(draft), draft.attributes)
    origins.check_homeland(draft.homeland, draft.attributes)
    hero = tnt.new_hero(
        name=draft.name,
        race=draft.race,
        character_class=draft.character_class,
        god=draft.god,
        attributes=scores(draft, book),
        items=(),
        book=book,
    )
    return _with_extras(hero, draft, book)


def _with_extras(hero: tnt.Hero, draft: Draft, book: tnt.Book) -> tnt.Hero:
    items, gold = outfitting.outfitted(starting_gear(draft, book), outfitting.Outfit(**draft.outfit), book)
    return replace(
        hero,
        items=items,
        gold=gold,
        order=draft.order,
        homeland=draft.homeland,
        motivation=draft.motivation,
        backstory=draft.backstory,
    )
