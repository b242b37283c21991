"""Discord's commands in the dice-pool game."""

from collections.abc import Sequence

from campaign.access import Seat
from campaign.api.acting import checked, form_fields
from campaign.chat.actions import Secrecy
from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from campaign.notices.discord_game import Answer, Call, GameCommands, OwnRoll
from characters import access
from characters.models import Character, OpposedTest, PendingSkillTest
from characters.pool import opposed_tests, pending, skill_tests
from characters.pool.api import api_sheet
from characters.pool.hands import Approach
from characters.pool.loaded import load_pool_character, load_pool_characters, pool_book
from characters.pool.play_forms import OwnTestForm
from rules.names import find_name, match_name
from rules.pool import Health
from rules.pool.skill_tests import Difficulty


def _calls(seat: Seat) -> list[Call]:
    texts, found = {each.key: each.text for each in pending.calls(seat)}, []
    for asked in pending.asked_tests(seat):
        if text := texts.get(f"trial-{asked.pk}"):
            on = _names(skill_tests.skill_test_of(asked).approach)
            found.append(Call("test", asked.pk, asked.character, text, on, asked.secrecy == Secrecy.BLIND))
    for row in pending.opposed_rows(seat).filter(settled=False):
        for place in row.unrolled:
            if text := texts.get(f"bout-{row.pk}-{place}"):
                on = _names(opposed_tests.approach_in(row, place))
                found.append(Call("opposed", row.pk, row.pair[place], text, on, row.secrecy == Secrecy.BLIND))
    return found


def _names(approach: Approach) -> list[str]:
    return [name for name in (approach.skill, approach.attribute) if name]


def _answer(act: ActionContext, call: Call) -> None:
    skill_tests.answer(act, pending.asked_test(act.seat, call.row_id))


def _answer_opposed(act: ActionContext, call: Call) -> None:
    character = access.character_to_change(act.seat, call.character.pk)
    opposed_tests.answer(act, pending.opposed(act.seat, call.row_id), character)


def _rolled_on(seat: Seat, characters: Sequence[Character]) -> list[str]:
    book = pool_book(seat)
    trained = (name for each in load_pool_characters(seat, characters) for name in each.hero.skills)
    return list(dict.fromkeys([*trained, *book.attributes, *book.skills.names]))


def _roll(act: ActionContext, character: Character, own: OwnRoll) -> None:
    """It is on a skill, an attribute, or one of each with a plus between."""
    attributes, known = pool_book(act.seat).attributes, _rolled_on(act.seat, [character])
    fields = {"difficulty": match_name(own.target or Difficulty.AVERAGE, Difficulty, "difficulty")}
    for part in [own.on] if find_name(own.on, known) else own.on.split("+"):
        name = match_name(part, known, "skill or attribute")
        field = "attribute" if name in attributes else "skill"
        if field in fields:
            raise Refusal("A test takes one attribute and one skill at most.")
        fields[field] = name
    form = OwnTestForm(form_fields(vars(own) | fields), act.seat, load_pool_character(act.seat, character))
    skill_tests.attempt(act, character, checked(form).test())


def _sheet(seat: Seat, character: Character) -> list[tuple[str, str]]:
    sheet = api_sheet(seat, character)
    points = {"attribute": sheet.attribute_points, "skill": sheet.skill_points}
    return [
        ("Health", Health(sheet.health).label),
        ("Attributes", ", ".join(f"{name} {dice.value}" for name, dice in sheet.attributes.items())),
        ("Skills", ", ".join(f"{name} {dice}" for name, dice in sheet.skills.items())),
        ("Points to spend", ", ".join(f"{count} {kind}" for kind, count in points.items() if count)),
    ]


COMMANDS = GameCommands(
    calls=_calls,
    answers={
        "test": Answer("test", "Roll", PendingSkillTest, "answer_test", _answer),
        "opposed": Answer("opposed", "Roll", OpposedTest, "answer_opposed_test", _answer_opposed),
    },
    roll=_roll,
    roll_route="pool_test",
    rolled_on=_rolled_on,
    targets=[each.value for each in Difficulty],
    sheet=_sheet,
)
