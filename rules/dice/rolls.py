"""Sources of dice, and the rolls that the games are built from."""

import random
import re
import unicodedata
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

from rules.errors import RuleError

T = TypeVar("T")

ROLL_OVER = "roll-over"
CRITICAL = "critical"
EXPLODED = "exploded"
BOTCH = "botch"

MAX_FACES = 10_000
MAX_FACES_TEXT = 50_000


class Dice(Protocol):
    """Where faces come from."""

    def roll(self, sides: int) -> int:
        """Return one face, from 1 to `sides`."""
        ...


class SystemDice:
    """The operating system's randomness, which no player can predict."""

    def __init__(self) -> None:
        self._random = random.SystemRandom()

    def roll(self, sides: int) -> int:
        return self._random.randint(1, sides)


class SeededDice:
    """The same faces for the same seed."""

    def __init__(self, seed: int | str) -> None:
        self._random = random.Random(seed)

    def roll(self, sides: int) -> int:
        return self._random.randint(1, sides)


class GivenDice:
    """Faces read off real dice, used in order."""

    def __init__(self, faces: Iterable[int]) -> None:
        self._faces = deque(faces)
        self._given = len(self._faces)

    @property
    def left(self) -> tuple[int, ...]:
        """The faces not used yet."""
        return tuple(self._faces)

    def roll(self, sides: int) -> int:
        if not self._faces:
            raise RuleError(
                f"Too few dice: more are needed than the {self._given} given. The next is a d{sides}."
            )
        if not 1 <= self._faces[0] <= sides:
            raise RuleError(f"A d{sides} cannot show {self._faces[0]}.")
        return self._faces.popleft()


def parse_faces(text: str) -> tuple[int, ...]:
    """Read faces separated by commas, spaces or semicolons. Blank text has none."""
    if len(text) > MAX_FACES_TEXT or len(words := re.findall(r"[^\s,;]+", text)) > MAX_FACES:
        raise RuleError(f"Give at most {MAX_FACES:,} dice.")
    for word in words:
        if not re.fullmatch(r"[0-9]{1,9}", word) or int(word) == 0:
            raise RuleError(f"{quoted(word)} is not a face of a die. Type the faces like this: 3, 3, 2, 5.")
    return tuple(int(word) for word in words)


def quoted(text: str) -> str:
    """Quote a short piece of what was typed, in a form that is safe to print and store."""
    shown = "".join("?" if unicodedata.category(char)[0] == "C" else char for char in text[:20])
    return f'"{shown}..."' if len(text) > 20 else f'"{shown}"'


@dataclass(frozen=True)
class Face:
    """One die as it fell."""

    sides: int
    value: int
    kept: bool = True
    success: bool = False
    # What was added to it afterwards. `value` stays as it fell.
    raised: int = 0


@dataclass(frozen=True)
class Throw:
    """Dice thrown together. Every note but "botch" means that another throw follows."""

    faces: tuple[Face, ...]
    note: str = ""

    @property
    def total(self) -> int:
        return sum(face.value for face in self.faces if face.kept)


@dataclass(frozen=True)
class Rolled:
    """The throws of one roll, and what they came to."""

    throws: tuple[Throw, ...]
    total: int
    botch: bool = False

    @property
    def faces(self) -> tuple[int, ...]:
        """Every value in order, so that `GivenDice(faces)` replays the roll."""
        return tuple(face.value for throw in self.throws for face in throw.faces)


def roll_dice(count: int, dice: Dice, sides: int = 6) -> Rolled:
    """Add up `count` dice."""
    return _added([Throw(_throw(count, sides, dice))])


def roll_save(dice: Dice) -> Rolled:
    """Roll 2d6. Doubles add and roll over, but a first 1-1 botches."""
    faces = _throw(2, 6, dice)
    if faces[0].value == faces[1].value == 1:
        return Rolled((Throw(faces, BOTCH),), 2, botch=True)
    return _rolled_on(faces, ROLL_OVER, dice)


def roll_weapon(count: int, dice: Dice) -> Rolled:
    """Roll weapon dice, again and again while they all match. A lone die needs a 6."""
    return _rolled_on(_throw(count, 6, dice), CRITICAL, dice)


def roll_best(count: int, keep: int, dice: Dice, sides: int = 6) -> Rolled:
    """Add up the `keep` highest of `count` dice."""
    return roll_keeping(count, keep, dice, sides, highest=True)


def roll_keeping(count: int, keep: int, dice: Dice, sides: int, *, highest: bool) -> Rolled:
    """Add up the `keep` highest or lowest of `count` dice."""
    faces = _throw(count, sides, dice)
    kept = set(sorted(range(count), key=lambda place: faces[place].value, reverse=highest)[: max(keep, 0)])
    marked = (Face(sides, face.value, place in kept) for place, face in enumerate(faces))
    return _added([Throw(tuple(marked))])


def roll_exploding(count: int, dice: Dice, sides: int = 6) -> Rolled:
    """Add up `count` dice. Each highest face adds a die to the next throw."""
    if sides < 2:
        raise RuleError("A die with one side would explode for ever.")
    throws = []
    while count > 0:
        faces = _throw(count, sides, dice)
        count = sum(face.value == sides for face in faces)
        throws.append(Throw(faces, EXPLODED if count else ""))
    return _added(throws)


def roll_successes(count: int, least: int, dice: Dice, sides: int = 6) -> Rolled:
    """Count the dice that show `least` or more."""
    faces = tuple(Face(sides, face.value, success=face.value >= least) for face in _throw(count, sides, dice))
    return Rolled((Throw(faces),) if faces else (), sum(face.success for face in faces))


def roll_d66(count: int, dice: Dice) -> Rolled:
    """Add up `count` pairs of dice, each read as tens and units."""
    pairs = [_throw(2, 6, dice) for _ in range(count)]
    return Rolled(tuple(map(Throw, pairs)), sum(10 * tens.value + units.value for tens, units in pairs))


def pick(options: Sequence[T], dice: Dice) -> T:
    return options[dice.roll(len(options)) - 1]


def _throw(count: int, sides: int, dice: Dice) -> tuple[Face, ...]:
    return tuple(Face(sides, dice.roll(sides)) for _ in range(count))


def _added(throws: Sequence[Throw]) -> Rolled:
    return Rolled(tuple(throw for throw in throws if throw.faces), sum(throw.total for throw in throws))


def _rolled_on(faces: tuple[Face, ...], note: str, dice: Dice) -> Rolled:
    """These dice, thrown again for as long as they all match. A lone die needs a 6."""
    throws = []
    while len({face.value for face in faces}) == 1 and (len(faces) > 1 or faces[0].value == 6):
        throws.append(Throw(faces, note))
        faces = _throw(len(faces), 6, dice)
    return _added([*throws, Throw(faces)])
