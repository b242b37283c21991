"""Discord's commands in Tunnels & Trolls."""

from campaign.access import Seat
from campaign.api.acting import checked
from campaign.chat.actions import Secrecy
from campaign.engine.context import ActionContext
from campaign.notices.discord_game import Answer, Call, GameCommands, OwnRoll
from characters import access
from characters.api import Attack, tnt_sheet
from characters.models import Character, PendingRoll
from characters.saves import actions
from characters.saves.answers import answer_save, follow_up, make_save
from characters.saves.forms import SaveForm
from characters.saves.pending import waiting
from rules import tnt
from rules.names import find_name
from rules.tnt.attributes import ATTRIBUTE_NAMES, attribute_named


def _calls(seat: Seat) -> list[Call]:
    rows = {row.pk: row for row in access.pending_rolls(seat)}
    return [
        Call(
            "reroll" if row.faces else "save",
            row.pk,
            row.character,
            shown.text
            + (f", rolled {shown.rolled}" if shown.rolled and row.secrecy != Secrecy.BLIND else ""),
            (row.attribute, ATTRIBUTE_NAMES[row.attribute]),
            row.secrecy == Secrecy.BLIND,
        )
        for shown in waiting(seat)
        if (row := rows.get(shown.id))
    ]


def _answer(act: ActionContext, call: Call) -> None:
    answer_save(act, access.roll_to_answer(act.seat, call.row_id))


def _reroll(act: ActionContext, call: Call) -> None:
    follow_up(act, actions.reroll(act, access.roll_to_answer(act.seat, call.row_id)))


def _keep(act: ActionContext, call: Call) -> None:
    follow_up(act, actions.keep(act, access.roll_to_answer(act.seat, call.row_id)))


def _roll(act: ActionContext, character: Character, own: OwnRoll) -> None:
    difficulty = find_name(own.target or "Average", tnt.DIFFICULTIES)
    target = tnt.DIFFICULTIES[difficulty] if difficulty else own.target
    form = SaveForm(vars(own) | {"attribute": attribute_named(own.on), "target": target})
    make_save(act, character, checked(form).call())


def _attack(attack: Attack) -> str:
    return f"{attack.dice.value}d6{attack.adds.value:+}"


def _sheet(seat: Seat, character: Character) -> list[tuple[str, str]]:
    sheet = tnt_sheet(seat, character)
    hero = sheet.hero
    scores = (f"{name} {it.current.value} ({it.save_adds.value:+})" for name, it in sheet.attributes.items())
    return [
        ("Level", f"{hero.level.value} {hero.race} {hero.character_class}" if hero else ""),
        ("XP", f"{hero.xp:,} of {hero.next_level_xp:,}" if hero else ""),
        ("CON" if hero else "MR", f"{sheet.health.value} of {sheet.full_health}, {sheet.state}"),
        ("Attributes (save adds)", ", ".join(scores)),
        ("Melee", _attack(sheet.melee)),
        ("Missile", _attack(hero.missile) if hero and hero.missile else ""),
        ("Armour", str(sheet.armour.value)),
        ("Effects", ", ".join(effect.name for effect in sheet.effects)),
        ("Edges", ", ".join(edge.name for edge in hero.edges) if hero else ""),
        ("Powers", ", ".join(f"{power.name} ({power.cost.value} ESS)" for power in sheet.powers)),
    ]


COMMANDS = GameCommands(
    calls=_calls,
    answers={
        "save": Answer("save", "Roll", PendingRoll, "answer_save", _answer),
        "reroll": Answer("reroll", "Re-roll", PendingRoll, "reroll_save", _reroll),
        "keep": Answer("reroll", "Keep", PendingRoll, "keep_save", _keep),
    },
    roll=_roll,
    roll_route="save",
    rolled_on=lambda seat, characters: tnt.ATTRIBUTES,
    targets=list(tnt.DIFFICULTIES),
    sheet=_sheet,
)
