"""The dice-pool game by post: whom a conflict that runs itself waits for, defaults and standing orders."""

from collections.abc import Iterator, Sequence

from django import forms

from campaign.access import Seat
from campaign.awaited.waits import Wait, source
from campaign.deadlines.forms import OrdersForm
from campaign.deadlines.pace import TOPIC, pace_of
from campaign.deadlines.rules import ByPost, Default, Halt, Orders, Step, id_in
from campaign.engine.context import ActionContext
from characters.access import character
from characters.lines import public_name
from characters.pool import opposed_tests, pending, skill_tests
from characters.pool.health import in_words
from combat.at_once import placed
from combat.conflicts import access, rounds
from combat.conflicts.on_table import on_table
from combat.models import Conflict, Contender
from rules.names import listed
from rules.pool import Health

_HURT = {Health.INJURED: "injured", Health.BADLY_INJURED: "badly injured"}


class PoolOrdersForm(OrdersForm):
    fight = forms.BooleanField(
        label="Keep me ready in a conflict",
        required=False,
        help_text="With the same skill and rival, each round of a conflict that runs itself.",
    )
    until = forms.ChoiceField(
        label="Ask me again once I am",
        required=False,
        choices=[("", "Never"), *((health.value, word.capitalize()) for health, word in _HURT.items())],
    )
    tests = forms.BooleanField(label="Roll my tests for me", required=False)

    def clean(self) -> None:
        if not self.cleaned_data.get("fight"):
            self.cleaned_data["until"] = ""

    @classmethod
    def in_words(cls, orders: Orders) -> list[str]:
        until = f" until {_HURT[Health(orders['until'])]}" if orders.get("until") else ""
        words = {"fight": f"keep me ready{until}", "tests": "roll my tests"}
        return [clause for name, clause in words.items() if orders.get(name)]


@source("combat", "characters.opposedtest", "characters.character:health", "parties.partymembership", TOPIC)
def awaited_contenders(seat: Seat) -> Iterator[Wait]:
    """Only a conflict that runs itself has rounds. With no GM, the narrator deals each blow at once."""
    pace, every = pace_of(seat.campaign), [] if seat.campaign.narrated else on_table(seat)
    return placed(seat, every, lambda it: (_waits_of if pace.runs_itself(it.pk) else _blows)(seat, it))


def _blows(seat: Seat, conflict: Conflict) -> list[Wait]:
    text = "A test is lost. Hurt or spare the loser"
    return [Wait("blow", f"{conflict.pk}:{won.pk}", text) for won in access.open_wins(seat, conflict)[:1]]


def _waits_of(seat: Seat, conflict: Conflict) -> list[Wait]:
    key, number, every = f"{conflict.pk}:{conflict.round}", conflict.round, rounds.contenders(conflict)
    if losers := {each.loser for each in access.open_wins(seat, conflict)}:
        falling = [
            public_name(it.character) for it in every if it.character in losers and rounds.would_fall(it)
        ]
        why = f"it would leave {listed(falling)} unconscious" if falling else "a test was made out of turn"
        return [Wait("apply", key, f"Hurt or spare the loser. It has stopped, because {why}")]
    if not rounds.is_on(every):
        return [Wait("finish", key, "One side is beaten. End the conflict")]
    able = (each for each in every if Health(each.character.health).can_act)
    return [
        Wait.on(each.character, "declaration", key, f"Get ready for round {number}")
        for each in able
        if each.character.controller_id and each.ready_for != number
    ] or [Wait("round", key, f"All are ready. Fight round {number}")]


def _get_ready(act: ActionContext, wait: Wait, orders: Orders | None = None) -> None:
    contender = access.contenders(act.seat).get(conflict=id_in(wait), character=wait.character_id)
    health = Health(contender.character.health)
    if orders and orders.get("until") and not health.is_better_than(Health(orders["until"])):
        raise Halt(f"{contender} is {in_words(health)}", ends=True)
    rounds.get_ready(act, contender)


def _roll_test(act: ActionContext, wait: Wait) -> None:
    skill_tests.answer(act, pending.asked_test(act.seat, id_in(wait)))


def _roll_opposed(act: ActionContext, wait: Wait) -> None:
    test = pending.opposed(act.seat, id_in(wait))
    opposed_tests.answer(act, test, character(act.seat, wait.character_id or 0))


def _fight_round(act: ActionContext, wait: Wait) -> None:
    rounds.fight_round(act, access.conflict(act.seat, id_in(wait)))


def _tests_owed(seat: Seat, wait: Wait, others: Sequence[Wait]) -> list[Wait]:
    asked = [each for each in others if each.what in ("test", "opposed")]
    people = Contender.objects.filter(conflict=id_in(wait)).values_list("character", flat=True)
    return [each for each in asked if each.character_id and each.character_id in people]


BY_POST = ByPost(
    defaults=[
        Default("test", "the test is rolled", _roll_test, "tests"),
        Default("opposed", "the test is rolled", _roll_opposed, "tests"),
        Default("declaration", "the last skill and rival stand", _get_ready, "fight", _get_ready, True),
    ],
    steps=[Step("round", _fight_round, _tests_owed, rolls=("combat.conflict", "round"))],
    orders_form=PoolOrdersForm,
    fight="conflict",
)
