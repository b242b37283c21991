"""Making a test, asking for one, and answering."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaign.actions.talk import Secrecy, admit_blind_roll
from campaign.block import Act
from campaign.lines import GMS, NOT_GMS, working
from campaign.refusal import Refusal
from characters.access import must_control
from characters.actions.handling import must_be_in_the_game
from characters.actions.save_lines import hearers
from characters.models import Character, PendingTrial, Shown
from characters.pool.figures import pool_figure
from characters.pool.hands import Approach, hand_in_words, hand_of, unfit_gear
from characters.telling import listed
from rules import pool
from rules.pool.trials import Difficulty, roll


@dataclass(frozen=True)
class Trial:
    approach: Approach
    difficulty: Difficulty = Difficulty.AVERAGE
    reason: str = ""
    secrecy: str = Secrecy.PUBLIC.value

    def __str__(self) -> str:
        return f"{self.difficulty} test of {self.approach}" + (f" ({self.reason})" if self.reason else "")


def trial_of(asked: PendingTrial) -> Trial:
    approach = Approach(asked.attribute, asked.skill)
    return Trial(approach, Difficulty(asked.difficulty), asked.reason, asked.secrecy)


def must_be_able(act: Act, character: Character) -> None:
    must_be_in_the_game(act.seat, character)
    health = pool.Health(character.health)
    if not health.can_act:
        act.forbid(f"{character} is {health.label.lower()} and cannot act.")


def attempt(act: Act, character: Character, trial: Trial) -> bool:
    must_control(act.seat, character)
    must_be_able(act, character)
    to, passed = hearers(character, trial.secrecy), True
    if trial.difficulty is Difficulty.VERY_EASY:
        act.say("test", f"{character}: {trial}, with no need to roll", to=to, outcome="success")
    else:
        figure = pool_figure(act.seat, character)
        if unfit := unfit_gear(figure, trial.approach):
            act.forbid(unfit, "gear")
        hand = hand_of(figure, trial.approach).at(trial.difficulty)
        made, needed = roll(hand, act.dice), trial.difficulty.needs(figure.book.house.very_hard)
        passed = made.successes.value >= needed
        act.say(
            "test",
            f"{character}: {trial}, needing {needed}",
            to=to,
            throws=[made.throw],
            total=made.successes.value,
            outcome="success" if passed else "failure",
            working=[hand_in_words(hand), *working(made.successes)],
        )
    admit_blind_roll(act, trial.secrecy)
    if character.shown == Shown.NAMED and trial.secrecy == Secrecy.PUBLIC:
        act.say("test", f"{character} {'passes' if passed else 'fails'} a test.", to=NOT_GMS)
    return passed


def ask(act: Act, characters: Sequence[Character], trial: Trial) -> list[PendingTrial]:
    act.seat.must_be_gm()
    if not characters:
        raise Refusal("Choose who makes the test.", "who")
    for character in characters:
        must_be_able(act, character)
    act.say("ask", f"Asks {listed(characters)} for a roll: {trial}.", to=GMS)
    seen = [each for each in characters if each.shown == Shown.FULL]
    if seen and trial.secrecy == Secrecy.PUBLIC:
        act.say("ask", f"Asks {listed(seen)} for a roll: {trial}.", to=NOT_GMS)
    return [
        PendingTrial.objects.create(
            character=character,
            attribute=trial.approach.attribute,
            skill=trial.approach.skill,
            difficulty=trial.difficulty.value,
            reason=trial.reason,
            secrecy=trial.secrecy,
        )
        for character in characters
    ]


def answer(act: Act, asked: PendingTrial) -> bool:
    passed = attempt(act, asked.character, trial_of(asked))
    asked.delete()
    return passed


def call_off(act: Act, asked: PendingTrial) -> None:
    act.seat.must_be_gm()
    text = f"Calls off {asked.character}'s {trial_of(asked)}."
    act.say("ask", text, to=hearers(asked.character, asked.secrecy))
    asked.delete()
