"""Saves, harm, fights and loot, for a party in many runs."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

from rules.adventures.cue_values import Goods, Thing, linked
from rules.adventures.odds.party import NEVER, Party
from rules.clock import HOUR, ROUND
from rules.dice.odds import save_chance
from rules.money import GP, share_of
from rules.tnt import cues
from rules.tnt.attributes import INCAPACITATED_AT, adds_for
from rules.tnt.book import Book
from rules.tnt.combat.foe_kinds import Foes
from rules.tnt.delving.delver import Delver
from rules.tnt.delving.melee import Fighter, Melee, numbers_of
from rules.tnt.delving.stock import Kind, Stock
from rules.tnt.values import Hero, Where

Who = Sequence[Delver]
# The foes of the saved encounter that has this name, if there is one.
Encounters = Callable[[str], Sequence[Foes] | None]


class Delvers(Party[Delver]):
    def __init__(
        self, rosters: Sequence[Sequence[Hero]], book: Book, saved: Encounters = lambda name: None
    ) -> None:
        self.book, self.saved, self.stock = book, saved, Stock(book)
        super().__init__([[Delver(hero, self.stock) for hero in each if not hero.dead] for each in rosters])
        self.melee = Melee(book.house, self.draws)

    def settle(self) -> bool:
        anyone = False
        for each in self.living:
            if each.lowest > INCAPACITATED_AT:
                anyone = True
            elif each.lowest <= 0:
                self.kill([each])
        return anyone

    def mend(self) -> None:
        self.mends_at = min([each.recover(self.now) for each in self.living if each.wounded_at] or [NEVER])

    def check(self, what: str) -> Callable[[Who], dict[Delver, bool]]:
        cue, random = cues.read_save(what, self.book), self.draws.random
        chance = cache(lambda score: save_chance(adds_for(score), cue.target))
        return lambda who: {each: random() < chance(each.score(cue.attribute)) for each in who}

    def harm(self, what: str) -> Callable[[Who], None]:
        cue = cues.read_harm(what, self.book)
        points = self.draws.amount(cue.points)

        def strike(who: Who) -> None:
            for each in who:
                stopped = each.form().armour if cue.less_armour else 0
                each.hurt(cue.attribute, max(points() - stopped, 0), self.now)
            self.mends_at = min(self.mends_at, self.now + HOUR)

        return strike

    def heal(self, what: str) -> Callable[[Who], None]:
        cue = cues.read_heal(what, self.book)
        points = self.draws.amount(cue.points)

        def restore(who: Who) -> None:
            for each in who:
                each.heal(cue.attribute, points())

        return restore

    def fight(self, what: str) -> Callable[[], bool]:
        kinds = self.saved(linked(what)) if linked(what) else None
        kinds = cues.read_foes(linked(what) or what, self.book) if kinds is None else kinds
        counts = [(self.draws.counting(it.count), numbers_of(it.creature, self.book)) for it in kinds]
        tags = frozenset(tag for kind in kinds for tag in kind.creature.tags)

        def fought() -> bool:
            foes = [Fighter(*numbers) for count, numbers in counts for _ in range(count())]
            return not foes or self._fight(foes, tags)

        return fought

    def loot(self, goods: Goods) -> Callable[[], None]:
        gold = self.draws.amount(goods.money)
        things = [(self.draws.counting(thing.count), self._finder(thing)) for thing in goods.things]

        def pick_up() -> None:
            able = [each for each in self.living if each.lowest > INCAPACITATED_AT]
            for count, found in things:
                if number := count():
                    _carry(able, *found(number))
            if coins := gold():
                _share(able, coins)

        return pick_up

    def _finder(self, thing: Thing) -> Callable[[int], tuple[Kind, int]]:
        @cache
        def found(count: int) -> tuple[Kind, int]:
            item = cues.item_of(thing, count, self.book)
            return self.stock.kind_of(replace(item, where=Where.PACK)), item.quantity

        return found

    def _fight(self, foes: list[Fighter], tags: frozenset[str]) -> bool:
        able = {each: _fighter(each, tags) for each in self.living if each.lowest > INCAPACITATED_AT}
        ours, size = list(able.values()), len(able) + len(foes)
        rounds = self.melee.fight(ours, foes)
        for each, fighter in able.items():
            if loss := each.health - fighter.health:
                each.hurt("CON", loss, self.now)
                self.mends_at = min(self.mends_at, self.now + HOUR)
        self.now += rounds * ROUND
        self.turns += rounds * size
        return not (ours and foes)


def _fighter(delver: Delver, tags: frozenset[str]) -> Fighter:
    form = delver.form_against(tags) if tags and delver.hero.effects else delver.form()
    return Fighter(delver.health, form.armour, form.adds, form.dice, 0, delver.at_back, delver.whole["CON"])


def _carry(able: Who, kind: Kind, count: int) -> None:
    bearer = max(able, key=lambda each: each.room)
    weight = kind.weight_of(count)
    bearer.add(kind, min(count, max(bearer.room, 0) * count // weight) if weight else count)


def _share(able: Who, gold: int) -> None:
    for waiting, each in enumerate(sorted(able, key=lambda each: each.room)):
        part = min(share_of(gold, len(able) - waiting, GP), max(each.room, 0) * GP)
        each.spend(-part)
        gold -= part
