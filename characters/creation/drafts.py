"""From a draft's dice and choices to the rules' values, however far it has got."""

from dataclasses import replace
from typing import Any

from characters.models import Draft
from rules import GivenDice, Rolled, RuleError, tnt
from rules.tnt import origins, outfit


def rolls(draft: Draft) -> tuple[Rolled, ...]:
    return tnt.roll_scores(GivenDice(draft.score_faces))


def totals(draft: Draft) -> list[int]:
    return [rolled.total for rolled in rolls(draft)]


def race_roll(draft: Draft) -> tnt.RaceRoll:
    return tnt.roll_race(GivenDice(draft.race_faces))


def forget_stale_choices(draft: Draft, book: tnt.Book) -> Draft:
    """Reopen the steps whose choices the GM has since changed or taken out of the Book. Nothing is saved."""
    tables: dict[str, tnt.Table[Any]] = {
        "character_class": book.classes,
        "race": book.races,
        "god": book.gods,
        "order": book.orders,
    }
    for column, table in tables.items():
        if getattr(draft, column) not in table:
            setattr(draft, column, "")
    race = book.races.find(draft.race)
    if race and race.rolls and not draft.race_faces:
        draft.race = ""
    if not race or draft.raised not in (race.raises or ("",)) or draft.lowered not in (race.lowers or ("",)):
        draft.raised = draft.lowered = ""
    if draft.arms and tnt.STARTING_CHOICES[draft.arms].picks(book, draft.weapons) != draft.weapons:
        draft.arms, draft.weapons, draft.outfit = "", [], {}
    if draft.outfit:
        try:
            outfit.outfitted(starting_gear(draft, book), outfit.Outfit(**draft.outfit), book)
        except RuleError:
            draft.outfit = {}
    return draft


def suggestion(draft: Draft, book: tnt.Book) -> dict[str, int]:
    usual = tnt.suggest_assignment(totals(draft), book.classes[draft.character_class])
    return origins.placed_for(draft.homeland, usual)


def placed(draft: Draft) -> dict[str, int]:
    """As assigned, with a foreigner's swap. That is not stored, so another homeland undoes it."""
    return origins.placed_for(draft.homeland, draft.attributes) if draft.attributes else {}


def scores(draft: Draft, book: tnt.Book) -> dict[str, int]:
    """As assigned, or as suggested until they are, with the race roll once it is placed."""
    before = placed(draft) or suggestion(draft, book)
    if not (draft.raised or draft.lowered):
        return before
    return tnt.apply_race_roll(before, book.races[draft.race], race_roll(draft), draft.raised, draft.lowered)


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
    items, gold = outfit.outfitted(starting_gear(draft, book), outfit.Outfit(**draft.outfit), book)
    return replace(
        hero,
        items=items,
        gold=gold,
        order=draft.order,
        homeland=draft.homeland,
        motivation=draft.motivation,
        backstory=draft.backstory,
    )
