"""What adventures ask of a game. Each game's answers are in `adventures.games`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, cast

from django.http import Http404

from adventures.fight_orders import Order
from adventures.models import Solo
from adventures.outings.change import Change
from campaign.access import Seat
from campaign.engine.context import ActionContext
from characters.models import Character, Item
from combat.models import Conflict, Fight
from rules.adventures.cue_values import Dialect, Thing
from rules.adventures.cues import Step
from rules.adventures.recipes import Recipe
from rules.adventures.stocking.stores import Chances, Danger, Stores
from rules.dice.rolls import Dice

if TYPE_CHECKING:
    # It loads NumPy, which a server does not need at its start.
    from rules.adventures.odds.party import Party

Who = Sequence[Character]
# How many foes of each name are left from a fight that was run from. Empty for a fresh one.
Left = Mapping[str, int]


@dataclass(frozen=True, kw_only=True)
class Stocking:
    """`measure` follows "the chance", and `caveat` says what it takes for granted."""

    chances: Mapping[Danger, Chances]
    measure: str
    caveat: str
    # Who stands in for a party that has nobody in it.
    usual_party: str
    # Given a seed. It is slow, so it is asked for with `unlocked`.
    stores: Callable[[Seat, Who, Danger, int], Stores]
    # The same for a run with no GM: short fights that they mostly win, and experience.
    narrated_stores: Callable[[Seat, Who, int], Stores]


@dataclass(frozen=True, kw_only=True)
class Newcomers:
    """Characters who are rolled for an author. A `str` is one of the `classes`, or empty for any."""

    classes: Callable[[Seat], Sequence[str]] = lambda seat: ()
    # The game's own value, which is not stored.
    hero: Callable[[Seat, Dice, str], object]
    character: Callable[[ActionContext, str], Character]


@dataclass(frozen=True)
class Rest:
    """It stops early if something comes, or once nobody needs it."""

    wording: str
    hours: int


@dataclass(frozen=True, kw_only=True)
class Narrating:
    """What a GM would do by judgement. An `ActionContext` here has the narrator's seat, unless it says."""

    # The names of its solos in `rules.adventures.shipped`.
    solos: Sequence[str] = ()
    # In the player's own seat.
    roll_character: Callable[[ActionContext], Character]
    # Plays the foes, and each round for which all are ready. It says whether a fight is still on.
    fight_on: Callable[[ActionContext, Solo], bool]
    # In the player's own seat. `fight_page` gives what the game's template `solo_fight` shows.
    give_order: Callable[[ActionContext, Solo, Order], None]
    fight_page: Callable[[Seat, Solo], object]
    # Settles whatever a player's action has left waiting for a GM, outside a fight.
    settle: Callable[[ActionContext], None] = lambda act: None
    # Answers for whoever has still to say what they do in a fight, or to make a roll.
    hurry: Callable[[ActionContext, Solo], None]
    # For each save or test that a player has still to roll, what rolls it in their own seat.
    own_rolls: Callable[[Seat], list[Callable[[ActionContext], object]]]
    # Confirms deaths, or spares. It gives those who can still act.
    tend: Callable[[ActionContext, Who], list[Character]]
    kill: Callable[[ActionContext, Character, str], None]
    # How much more each can carry, by id; and what a stack weighs, and how much money weighs 1.
    room_left: Callable[[Seat, Who], dict[int, int]] = lambda seat, who: {each.pk: 0 for each in who}
    weight_of: Callable[[Seat, Item], int] = lambda seat, item: 0
    money_to_a_weight: int = 0
    rests: Sequence[Rest]
    needs_rest: Callable[[Character], bool]
    # Takes every wound off a row, as between one run and the next.
    mend: Callable[[Character], None]
    after_rest: Callable[[ActionContext, Who], None] = lambda act, who: None


@dataclass(frozen=True, kw_only=True)
class Returning:
    """Coming home from an outing. Each of these is asked in the home campaign."""

    # Given a character's id. A result waits meanwhile.
    is_fighting: Callable[[Seat, int], bool]
    # All but money and items.
    bring_home: Callable[[Change], None]
    # By name, what a GM compares before and after.
    figures: Callable[[Seat, Character], dict[str, str]]
    # Where something new is put, and unsaved rows for what unpacking something gives.
    stow: Callable[[ActionContext, Character, Item], str] = lambda act, character, item: item.where
    contents: Callable[[Seat, Item], list[Item]] = lambda seat, item: []
    # Of the whole stack, or 0 if it has none.
    price: Callable[[Seat, Item], int] = lambda seat, item: 0


@dataclass(frozen=True, kw_only=True)
class Practising:
    """A `str` is a line of foes. `caveat` follows the chance to win."""

    example: str
    hint: str
    caveat: str
    # How it reads, or else a refusal. It must tell nothing of a campaign's own monsters.
    describe: Callable[[str], list[str]]
    # For the odds. With no seat, it is of characters who are newly rolled.
    party: Callable[[Seat | None, Who], "Party[Any]"]


@dataclass(frozen=True, kw_only=True)
class Adventuring:
    """A `str` after `Who` is what follows a step's word."""

    dialect: Dialect
    # Given the Book, what the editor asks for to write each kind of cue.
    recipes: Callable[[Any], Sequence[Recipe]]
    # The entries of a Book that a step names, each as its table and its name. It may refuse the step.
    entries_in: Callable[[Step, Any], Iterable[tuple[str, str]]] = lambda step, book: ()
    # The steps that are done to people one by one: harm, heal and xp. The last `str` is the cause.
    personal: Mapping[str, Callable[[ActionContext, Who, str, str], None]]
    # What a GM is offered for those who have failed a save, as what would follow `harm`.
    usual_harms: Sequence[str]
    # Asks for a save or a test, and gives its `ask`; and who have still to roll that.
    ask: Callable[[ActionContext, Who, str], int]
    still_rolling: Callable[[Seat, int], list[str]]

    start_fight: Callable[[ActionContext, Who, str, Left], Fight | Conflict]
    # Ends the fight that they are in as won or fled or, given None, clears it away so that they can move on.
    # A `Prompt` after those narrows it to the fight that the prompt's cue began.
    close_fight: Callable[..., None]
    any_standing: Callable[[Seat, Who], bool]
    # Their chances in a few words. It is slow, so it is never asked for inside an action.
    forecast: Callable[[Seat, Who, str, Left], str]
    # They as they stand now, with each group of `newcomers` in turn, for the odds: see `adventures.trials`.
    delvers: Callable[[Seat, Who, Sequence[Sequence[Any]]], "Party[Any]"]
    newcomers: Newcomers
    # The names of the campaign's saved encounters.
    encounters: Callable[[Seat], list[str]] = lambda seat: []
    # The routes of the panels for a quick fight and for any other harm.
    fight_route: str
    harm_route: str
    # The names of its adventures in `rules.adventures.shipped`.
    shipped: Sequence[str] = ()
    # The fewest and the most characters that the first of those is written for.
    party_size: tuple[int, int] = (3, 5)
    stocking: Stocking
    narrating: Narrating
    returning: Returning
    practising: Practising

    # An unsaved row for so many of a thing that is found.
    new_item: Callable[[Thing, int, Any], Item]
    # How many of a thing each has within reach, by id; and taking so many from one, which gives its name.
    count: Callable[[Seat, Who, str], dict[int, int]]
    use_up: Callable[[ActionContext, Character, str, int], str]
    # Whether torches and provisions must be owned. If not, they are used only by those who have some.
    counts_supplies: bool
    # Logs the deeds that are added to its list, with what they do to someone's load.
    carrying: Callable[[ActionContext, Character], AbstractContextManager[list[str]]]
    # The ids of those who need no light, and by id the name of any light that someone has made by magic.
    see_in_the_dark: Callable[[Seat, Who], set[int]] = lambda seat, who: set()
    magic_light: Callable[[Seat, Who], dict[int, str]] = lambda seat, who: {}
    # Whether someone is of the "race" or "class" that is named.
    is_a: Callable[[Seat, Character, str, str], bool] = lambda seat, character, about, name: False


def adventuring(seat: Seat) -> Adventuring:
    if seat.game.adventuring is None:
        raise Http404
    return cast(Adventuring, seat.game.adventuring)
