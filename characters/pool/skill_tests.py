"""Making a test, asking for one, and answering."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaign import scenes
from campaign.chat.actions import Secrecy, admit_blind_roll
from campaign.engine.context import ActionContext, gm_only
from campaign.engine.refusal import Refusal
from campaign.log.lines import GMS, NOT_GMS, working
from characters import save_results
from characters.access import must_control
from characters.gear.reach import must_be_in_the_game
from characters.lines import are_asked, because, hearers
from characters.models import Character, PendingSkillTest, Shown
from characters.pool.hands import Approach, hand_in_words, hand_of, unfit_gear
from characters.pool.loaded import load_pool_character
from rules import pool
from rules.pool.skill_tests import Difficulty, roll


@dataclass(frozen=True)
class SkillTest:
    approach: Approach
    difficulty: Difficulty = Difficulty.AVERAGE
    reason: str = ""
    secrecy: str = Secrecy.PUBLIC.value

    def __str__(self) -> str:
        return f"{self.difficulty} test of {self.approach}{because(self.reason)}"


def skill_test_of(asked: PendingSkillTest) -> SkillTest:
    approach = Approach(asked.attribute, asked.skill)
    return SkillTest(approach, Difficulty(asked.difficulty), asked.reason, asked.secrecy)


def must_be_able(act: ActionContext, character: Character) -> None:
    must_be_in_the_game(act.seat, character)
    health = pool.Health(character.health)
    if not health.can_act:
        act.forbid("unable", f"{character} is {health.label.lower()} and cannot act.", of=character)


def attempt(act: ActionContext, character: Character, test: SkillTest, ask: int = 0) -> bool:
    must_control(act.seat, character)
    must_be_able(act, character)
    to, passed = hearers(character, test.secrecy), True
    if test.difficulty is Difficulty.VERY_EASY:
        act.say("test", f"{character}: {test}, with no need to roll", character, to=to, outcome="success")
    else:
        loaded = load_pool_character(act.seat, character)
        if unfit := unfit_gear(loaded, test.approach):
            act.forbid("unfit_gear", unfit, "gear", of=character)
        hand = hand_of(loaded, test.approach).at(test.difficulty)
        made, needed = roll(hand, act.dice), test.difficulty.needs(loaded.book.house.very_hard)
        passed = made.successes.value >= needed
        act.say(
            "test",
            f"{character}: {test}, needing {needed}",
            character,
            to=to,
            throws=[made.throw],
            total=made.successes.value,
            outcome="success" if passed else "failure",
            working=[hand_in_words(hand), *working(made.successes)],
        )
    admit_blind_roll(act, test.secrecy)
    if character.shown == Shown.NAMED and test.secrecy == Secrecy.PUBLIC:
        act.say("test", f"{character} {'passes' if passed else 'fails'} a test.", character, to=NOT_GMS)
    save_results.record(act, character, str(test), passed, ask)
    return passed


@gm_only
def ask(act: ActionContext, characters: Sequence[Character], test: SkillTest) -> list[PendingSkillTest]:
    if not characters:
        raise Refusal("Choose who makes the test.", "who")
    for character in characters:
        must_be_able(act, character)
    scenes.must_be_present(act, (each.controller_id for each in characters), "who")
    number = save_results.next_ask(act)
    act.say("ask", f"{are_asked(characters)}: {test}.", *characters, to=GMS)
    seen = [each for each in characters if each.shown == Shown.FULL]
    if seen and test.secrecy == Secrecy.PUBLIC:
        act.say("ask", f"{are_asked(seen)}: {test}.", *seen, to=NOT_GMS)
    return [
        PendingSkillTest.objects.create(
            character=character,
            ask=number,
            attribute=test.approach.attribute,
            skill=test.approach.skill,
            difficulty=test.difficulty.value,
            reason=test.reason,
            secrecy=test.secrecy,
            scene=act.scene,
        )
        for character in characters
    ]


def answer(act: ActionContext, asked: PendingSkillTest) -> bool:
    with scenes.answering(act, asked.scene, asked.character.controller_id):
        passed = attempt(act, asked.character, skill_test_of(asked), asked.ask)
    asked.delete()
    return passed


@gm_only
def call_off(act: ActionContext, asked: PendingSkillTest) -> None:
    text = f"{asked.character}'s {skill_test_of(asked)} is called off."
    with scenes.answering(act, asked.scene, asked.character.controller_id):
        act.say("ask", text, asked.character, to=hearers(asked.character, asked.secrecy))
    asked.delete()
