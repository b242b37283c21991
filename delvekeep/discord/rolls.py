"""/roll, /save and the buttons of rolls that were asked for."""

import re

from campaign.access import Seat, seat_at
from campaign.chat.actions import Secrecy
from campaign.engine.context import ActionContext
from campaign.engine.recording import untracked_reads
from campaign.engine.refusal import Refusal
from campaign.forms import RollForm, valid
from campaign.models import Event, subject
from campaign.notices import discord_messages as messages
from campaign.notices.discord_game import Answer, Call, GameCommands, OwnRoll, commands_of
from campaign.notices.discord_text import escaped
from characters import access
from characters.dice import actions as dice
from delvekeep.discord import finding
from delvekeep.discord.acting import act_as, told
from delvekeep.discord.interaction import Interaction, Reply, private
from delvekeep.discord.places import going_to
from rules.names import find_name

# An answer's key, and the ids of a campaign, a row and a character.
_BUTTON = re.compile(r"([a-z_]+):([0-9]{1,18}):([0-9]{1,18}):([0-9]{1,18})")
_SAY_WHAT = "To make a roll that nobody asked for, say what it is on, with the option called on."


class _Overtaken(Exception):
    """The roll stopped waiting before the lock was had."""


def roll(asked: Interaction) -> Reply:
    def do(act: ActionContext) -> None:
        act.seat.must_play()
        character = finding.character_of(act.seat, asked["character"]) if asked["character"] else None
        if character:
            access.must_control(act.seat, character)
        given = valid(RollForm({"expression": asked["dice"], "secrecy": asked["secrecy"]}))
        with going_to(act, asked["where"]):
            dice.roll(act, **given, character=character)

    return act_as(asked, finding.seat_of(asked), "roll", do, secrets=asked["secrecy"] != Secrecy.BLIND)


def save(asked: Interaction) -> Reply:
    """A roll that waits is answered, unless the options describe another."""
    seat = finding.seat_of(asked)
    seat.must_play()
    commands = game_of(seat)
    another = asked["target"] or asked["secrecy"] or asked["reason"]
    calls = [] if another else _meant(asked, seat, commands.calls(seat))
    if not (calls or another or asked["on"]):
        raise Refusal(f"No roll waits for {'them' if asked['character'] else 'you'}. {_SAY_WHAT}")
    if not calls:
        return _own_roll(asked, seat, commands)
    answers = [each for each in commands.answers.values() if each.what == calls[0].what]
    # A GM may roll for anyone, but not by leaving an option out.
    theirs = asked["character"] or calls[0].character.controller_id in (None, seat.user.pk)
    if len(calls) == len(answers) == 1 and theirs:
        return _answer(asked, seat, answers[0], calls[0].row_id, calls[0].character.pk)
    return private(["Choose a roll:", *map(messages.called, calls)], messages.buttons(seat.campaign, calls))


def press(asked: Interaction) -> Reply:
    user, parts = finding.user_of(asked), _BUTTON.fullmatch(asked.name)
    if parts is None:
        raise Refusal("That button no longer works. Try /waiting.")
    seat = seat_at(user, int(parts[2]))
    answer = game_of(seat).answers.get(parts[1])
    if answer is None:
        raise Refusal("That button no longer works. Try /waiting.")
    return _answer(asked, seat, answer, int(parts[3]), int(parts[4]))


def game_of(seat: Seat) -> GameCommands:
    if commands := commands_of(seat.campaign):
        return commands
    raise Refusal(f"{seat.game.name} has no such command.")


def _meant(asked: Interaction, seat: Seat, calls: list[Call]) -> list[Call]:
    named = finding.character_of(seat, asked["character"]) if asked["character"] else None
    return [
        call
        for call in calls
        if access.controls(seat, call.character)
        and named in (None, call.character)
        and (not asked["on"] or find_name(asked["on"], call.on))
    ]


def _own_roll(asked: Interaction, seat: Seat, commands: GameCommands) -> Reply:
    if not asked["on"]:
        raise Refusal(_SAY_WHAT)
    own = OwnRoll(asked["on"], asked["target"], asked["reason"], asked["secrecy"])

    def do(act: ActionContext) -> None:
        character = finding.character_of(act.seat, asked["character"])
        access.must_control(act.seat, character)
        commands.roll(act, character, own)

    return act_as(asked, seat, commands.roll_route, do, secrets=own.secrecy != Secrecy.BLIND)


def _answer(asked: Interaction, seat: Seat, answer: Answer, row_id: int, character_id: int) -> Reply:
    def waiting(now: Seat) -> list[Call]:
        """Those of this roll, which may have become another kind since the button was drawn."""
        kinds = {each.what for each in game_of(now).answers.values() if each.model is answer.model}
        calls = game_of(now).calls(now)
        return [call for call in calls if call.what in kinds and call.key == f"{row_id}:{character_id}"]

    def do(act: ActionContext) -> None:
        with untracked_reads():
            call = next((each for each in waiting(act.seat) if each.what == answer.what), None)
        if call is None:
            raise _Overtaken
        access.must_control(act.seat, call.character)
        answer.do(act, call)

    try:
        if found := [call for call in waiting(seat) if call.what == answer.what]:
            return act_as(asked, seat, answer.route, do, secrets=not found[0].blind)
    except _Overtaken:
        seat = seat_at(seat.user, seat.campaign.pk)
    left = [call for call in waiting(seat) if access.controls(seat, call.character)]
    return private(_what_became(seat, answer, row_id), messages.buttons(seat.campaign, left))


def _what_became(seat: Seat, answer: Answer, row_id: int) -> list[str]:
    wrote = Event.objects.filter(
        campaign=seat.campaign, touches__subject=subject(answer.model, row_id), touches__wrote=True
    )
    events = list(wrote.select_related("actor").defer("images").order_by("-number"))
    standing = [event for event in events if event.standing and not event.targets]
    if events and not standing:
        return ["That roll was taken back."]
    # The first Event is the asking.
    lines = told(standing[0], seat, secrets=False) if standing and standing[0] != events[-1] else []
    if not lines:
        return ["That roll no longer waits for you. The log on the site has the rest."]
    heading = f"That has been dealt with, by {escaped(standing[0].who)}:"
    return [heading, *(each for line in lines for each in messages.worded(line))]
