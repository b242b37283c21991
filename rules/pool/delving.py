"""The dice-pool game's part in the odds of an adventure."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, lru_cache

from rules.adventures.conditions import is_called
from rules.adventures.cue_values import Goods
from rules.adventures.odds.party import NEVER, Member, Party
from rules.clock import HOUR
from rules.explain import Number
from rules.pool import cues, odds
from rules.pool.book import Book
from rules.pool.exchanges import best_hand, fighting_hand, hand_for, pairings
from rules.pool.skill_tests import DicePool
from rules.pool.values import Gear, Health, Hero

# A conflict still going after this many rounds is nobody's win.
STALEMATE = 200
# Health is kept as its place on this track.
_TRACK = list(Health)
_HEALTHY, _BADLY_INJURED, _UNCONSCIOUS = map(
    _TRACK.index, (Health.HEALTHY, Health.BADLY_INJURED, Health.UNCONSCIOUS)
)
# Dice, the +1s of gear, and successes added or lost.
Hand = tuple[int, int, int]
_is_called = lru_cache(maxsize=4096)(is_called)


class Delver(Member):
    """`changes` stands for the gear that serves a skill, by which their hands are remembered."""

    def __init__(self, hero: Hero, book: Book) -> None:
        self.hero, self.book, self.name = _as_stored(hero), book, hero.name
        self._hands: dict[object, Hand] = {}
        self.set_out()

    def set_out(self) -> None:
        self.gold, self.gear = self.hero.copper, list(self.hero.gear)
        self.health, self.wakes_at = _TRACK.index(self.hero.health), NEVER
        self.changes: tuple[object, ...] = ()

    def hand(self, attribute: str = "", skill: str = "") -> Hand:
        """With no attribute, the one that they fight with."""
        key = (attribute, skill, self.health, self.changes)
        if (found := self._hands.get(key)) is None:
            hero = replace(self.hero, health=_TRACK[self.health], gear=tuple(self.gear))
            hand = hand_for(hero, attribute, skill) if attribute else fighting_hand(hero, self.book)
            found = self._hands[key] = (hand.dice.value, hand.raises, hand.extra.value)
        return found

    def add(self, gear: Gear, count: int) -> None:
        self.gear += [gear] * count
        if gear.skills:
            self._note_gear()

    def count(self, thing: str) -> int:
        return sum(_is_called(each.name, thing) for each in self.gear)

    def use_up(self, thing: str, count: int) -> None:
        for each in [each for each in self.gear if _is_called(each.name, thing)][:count]:
            self.gear.remove(each)
        self._note_gear()

    def _note_gear(self) -> None:
        self.changes = (frozenset((each.grade, each.skills) for each in self.gear if each.skills),)


Who = Sequence[Delver]


class Delvers(Party[Delver]):
    def __init__(self, rosters: Sequence[Sequence[Hero]], book: Book) -> None:
        self.book = book
        living = ([hero for hero in each if hero.health is not Health.DEAD] for each in rosters)
        super().__init__([[Delver(hero, book) for hero in each] for each in living])

    def settle(self) -> bool:
        anyone = False
        for each in self.living:
            if each.health < _UNCONSCIOUS:
                anyone, each.wakes_at = True, NEVER
            elif each.wakes_at == NEVER:
                each.wakes_at = self.now + self.draws.roll(6) * HOUR
                self.mends_at = min(self.mends_at, each.wakes_at)
        return anyone

    def mend(self) -> None:
        for each in self.living:
            if each.wakes_at <= self.now:
                each.health, each.wakes_at = _BADLY_INJURED, NEVER
        self.mends_at = min(each.wakes_at for each in self.living)

    def check(self, what: str) -> Callable[[Who], dict[Delver, bool]]:
        cue, random, very_hard = cues.read_test(what, self.book), self.draws.random, self.book.house.very_hard
        chance = cache(lambda hand: float(odds.chance(_pool(hand), cue.difficulty, very_hard)))
        return lambda who: {
            each: random() < chance(each.hand(cue.attribute, cue.skill))
            for each in who
            if each.health < _UNCONSCIOUS
        }

    def harm(self, what: str) -> Callable[[Who], None]:
        steps = self.draws.amount(cues.read_steps_of_health(what, self.book))

        def strike(who: Who) -> None:
            for each in who:
                each.health = min(each.health + steps(), _UNCONSCIOUS)

        return strike

    def heal(self, what: str) -> Callable[[Who], None]:
        steps = self.draws.amount(cues.read_steps_of_health(what, self.book))

        def restore(who: Who) -> None:
            for each in who:
                each.health = min(max(each.health - steps(), _HEALTHY), each.health)
                if each.health < _UNCONSCIOUS:
                    each.wakes_at = NEVER

        return restore

    def fight(self, what: str) -> Callable[[], bool]:
        kinds = [
            (self.draws.counting(it.count), self._hands(it.hero)) for it in cues.read_foes(what, self.book)
        ]
        return lambda: self._fight([_Foe(hands) for count, hands in kinds for _ in range(count())])

    def loot(self, goods: Goods) -> Callable[[], None]:
        gold = self.draws.amount(goods.money)
        things = [(self.draws.counting(it.count), cues.gear_of(it, self.book)) for it in goods.things]

        def pick_up() -> None:
            able = self._able()
            for count, gear in things:
                if number := count():
                    able[0].add(gear, number)
            share, spare = divmod(gold(), len(able))
            for turn, each in enumerate(able):
                each.gold += share + (turn < spare)

        return pick_up

    def _able(self) -> list[Delver]:
        return [each for each in self.living if each.health < _UNCONSCIOUS]

    def _hands(self, npc: Hero) -> list[Hand]:
        """By their health."""
        hands = (best_hand(replace(_as_stored(npc), health=health), self.book) for health in _TRACK)
        return [(hand.dice.value, hand.raises, hand.extra.value) for hand in hands]

    def _fight(self, theirs: list["_Foe"]) -> bool:
        ours, random = self._able(), self.draws.random
        for _ in range(STALEMATE):
            if not (ours and theirs):
                break
            self.turns += 2 * (len(ours) + len(theirs))
            for mine, other in _pairings(len(ours), len(theirs)):
                hero, foe = ours[mine], theirs[other]
                if hero.health < _UNCONSCIOUS and foe.health < _UNCONSCIOUS:
                    win, decided = _contest(hero.hand(), foe.hands[foe.health])
                    if (draw := random()) < decided:
                        (foe if draw < win else hero).health += 1
            ours, theirs = self._able(), [each for each in theirs if each.health < _UNCONSCIOUS]
        return not (ours and theirs)


class _Foe:
    __slots__ = ("hands", "health")

    def __init__(self, hands: list[Hand]) -> None:
        self.hands, self.health = hands, _HEALTHY


@lru_cache(maxsize=4096)
def _contest(mine: Hand, theirs: Hand) -> tuple[float, float]:
    """The chances that the first wins, and that either does."""
    contest = odds.contest(_pool(mine), _pool(theirs))
    return float(contest.win), float(contest.win + contest.lose)


def _pool(hand: Hand) -> DicePool:
    dice, raises, extra = hand
    return DicePool(Number.of("Dice", dice), "Gear", raises, Number.of("Health", extra))


@cache
def _pairings(heroes: int, foes: int) -> list[tuple[int, int]]:
    return pairings(range(heroes), range(foes), {})


def _as_stored(hero: Hero) -> Hero:
    """A campaign lists equal skills by name, which settles the one that is fought with."""
    return replace(hero, skills=dict(sorted(hero.skills.items())))
