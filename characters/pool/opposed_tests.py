"""Opposed tests: both roll, and more successes wins."""

from collections.abc import Sequence

from django.db.models import Q

from campaign.chat.actions import Secrecy, admit_blind_roll, audience_of
from campaign.engine.context import ActionContext, gm_only
from campaign.engine.refusal import Refusal
from campaign.log.lines import GMS, store_throws, working
from characters.access import must_control
from characters.lines import because, hearers, public_name, readers, tell_players
from characters.models import Character, OpposedTest, PendingSkillTest
from characters.pool.hands import Approach, hand_in_words, hand_of
from characters.pool.loaded import load_pool_character
from characters.pool.skill_tests import must_be_able
from rules.dice.rolls import Dice
from rules.pool.skill_tests import roll

Side = tuple[Character, Approach]


def approach_in(opposed: OpposedTest, place: int) -> Approach:
    return Approach(opposed.sides[place]["attribute"], opposed.sides[place]["skill"])


def oppose(
    act: ActionContext,
    first: Side,
    second: Side,
    reason: str = "",
    secrecy: str = Secrecy.PUBLIC,
    now: bool = False,
) -> OpposedTest:
    """A GM's waits for the players, unless it is rolled `now`. A player's own dice are thrown at once."""
    must_control(act.seat, first[0])
    if now:
        act.seat.must_be_gm()
    if first[0] == second[0]:
        raise Refusal("It takes two. Choose someone else.", "second")
    for character, _ in (first, second):
        must_be_able(act, character)
    opposed = OpposedTest.objects.create(
        first=first[0],
        second=second[0],
        sides=[{"attribute": each.attribute, "skill": each.skill} for _, each in (first, second)],
        reason=reason,
        secrecy=str(secrecy),
        began=act.event.number,
    )
    if now or not any(each.controller_id for each in opposed.pair):
        _roll(act, opposed, [0, 1])
    elif act.seat.is_gm:
        _announce(act, opposed, "called for")
    else:
        _roll(act, opposed, [0])
    return opposed


def answer(act: ActionContext, opposed: OpposedTest, character: Character) -> None:
    must_control(act.seat, character)
    places = [place for place in opposed.unrolled if opposed.pair[place] == character]
    if not places:
        raise Refusal(f"{character} has no roll to make in that test.")
    must_be_able(act, character)
    _roll(act, opposed, places)


@gm_only
def call_off(act: ActionContext, opposed: OpposedTest) -> None:
    if opposed.settled:
        raise Refusal("That test has been rolled. Undo it from the log instead.")
    _announce(act, opposed, "called off")
    opposed.delete()


def drop_waiting(character: Character) -> None:
    """Forget the tests that wait on someone who can no longer make them."""
    PendingSkillTest.objects.filter(character=character).delete()
    OpposedTest.objects.filter(Q(first=character) | Q(second=character), settled=False).delete()


def verdict(opposed: OpposedTest, names: Sequence[str]) -> str:
    if opposed.loser is None:
        return f"{names[0]} ties with {names[1]}"
    lost = opposed.pair.index(opposed.loser)
    return f"{names[1 - lost]} beats {names[lost]}"


def _roll(act: ActionContext, opposed: OpposedTest, places: Sequence[int]) -> None:
    """Whoever has no player rolls as soon as nobody else is waited for."""
    for place in places:
        _throw(act, opposed, place, act.dice)
    if not any(opposed.pair[place].controller_id for place in opposed.unrolled):
        for place in opposed.unrolled:
            _throw(act, opposed, place, act.server_dice)
        opposed.settled = True
        counts = sorted((side["successes"] for side in opposed.sides), reverse=True)
        full = f"{verdict(opposed, [each.name for each in opposed.pair])}, {counts[0]} to {counts[1]}."
        vague = verdict(opposed, [public_name(each) for each in opposed.pair])
        _say(act, opposed, "test", full, f"{vague[0].upper()}{vague[1:]}.")
    opposed.save()
    admit_blind_roll(act, opposed.secrecy)


def _throw(act: ActionContext, opposed: OpposedTest, place: int, dice: Dice) -> None:
    character, approach = opposed.pair[place], approach_in(opposed, place)
    hand = hand_of(load_pool_character(act.seat, character), approach)
    made = roll(hand, dice)
    opposed.sides[place] |= {"throws": store_throws([made.throw]), "successes": made.successes.value}
    act.say(
        "test",
        f"{character}: opposed test of {approach}{because(opposed.reason)}",
        character,
        to=hearers(character, opposed.secrecy),
        throws=[made.throw],
        total=made.successes.value,
        working=[hand_in_words(hand), *working(made.successes)],
    )


def _announce(act: ActionContext, opposed: OpposedTest, verb: str) -> None:
    text = f"An opposed test between {{}} and {{}} is {verb}."
    _say(act, opposed, "ask", text.format(*opposed.pair), text.format(*map(public_name, opposed.pair)))


def _say(act: ActionContext, opposed: OpposedTest, kind: str, full: str, vague: str) -> None:
    to = audience_of(opposed.secrecy, [each.controller_id for each in opposed.pair])
    secret = readers(*opposed.pair) == GMS
    act.say(kind, full, *opposed.pair, to=GMS if secret else to)
    if secret:
        tell_players(act, opposed.pair, kind, vague, to)
