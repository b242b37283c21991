"""The commands, as Discord is told of them, and what each does."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from django.core.cache import cache
from django.core.exceptions import PermissionDenied
from django.http import Http404

from campaign.chat.actions import Secrecy
from campaign.engine.context import ActionContext
from campaign.engine.perform import perform
from campaign.engine.refusal import Refusal
from campaign.notices import actions
from campaign.notices.discord_text import Body, escaped, paragraphs
from delvekeep.discord import finding, links, reading, rolls, saying, signature
from delvekeep.discord.interaction import BUTTON, REPEAT, Interaction, Reply, private
from rules.errors import RuleError

log = logging.getLogger(__name__)

FAULT = "Something went wrong on the site. Look at its log of the game before you try again."


def _link(asked: Interaction) -> Reply:
    user = links.redeem(asked["code"], asked.user_id, asked.user_name)
    return private([f"You are linked to **{escaped(user.username)}**. Try /waiting or /sheet."])


def _bind(asked: Interaction) -> Reply:
    seat = finding.seat_of(asked, by_channel=False)
    seat.must_be_gm()
    if not asked.in_server:
        raise Refusal("Type /bind in a channel of your server.")

    def do(act: ActionContext) -> None:
        actions.bind(act, asked.channel, asked.channel_name)

    perform(seat.user, seat.campaign.pk, do, key=f"discord {asked.id}")
    name = escaped(seat.campaign.name)
    return private([f"This is now the channel of **{name}**. Choose what it gets under Home, Discord."])


@dataclass(frozen=True)
class Command:
    description: str
    do: Callable[[Interaction], Reply]
    # Discord wants those that are required first.
    options: Sequence[Body]


def _option(name: str, description: str, **more: object) -> Body:
    return {"type": 3, "name": name, "description": description, **more}


_CAMPAIGN = _option("campaign", "Which campaign, if not this channel's or your only one", autocomplete=True)
_CHARACTER = _option("character", "Whose, if you have several", autocomplete=True)
_WHERE = _option("where", "A side scene, or the table", autocomplete=True)
_SECRECY = _option(
    "secrecy", "Who sees it", choices=[{"name": it.label, "value": it.value} for it in Secrecy]
)
COMMANDS = {
    "roll": Command(
        "Roll dice",
        rolls.roll,
        [_option("dice", "Such as 2d6+3", required=True), _CHARACTER, _SECRECY, _WHERE, _CAMPAIGN],
    ),
    "save": Command(
        "Make the save or test that waits for you, or one of your own",
        rolls.save,
        [
            _option("on", "An attribute or a skill", autocomplete=True),
            _option("target", "A number to reach, or a difficulty", autocomplete=True),
            _CHARACTER,
            _option("reason", "What it is for", max_length=200),
            _SECRECY,
            _CAMPAIGN,
        ],
    ),
    "sheet": Command("See a character's sheet, privately", reading.sheet, [_CHARACTER, _CAMPAIGN]),
    "say": Command(
        "Post at the table",
        saying.say,
        [
            _option("text", "What to say. Begin with /w and a name to whisper", required=True),
            _option("as", "The character who says it", autocomplete=True),
            _WHERE,
            _CAMPAIGN,
        ],
    ),
    "waiting": Command("See what waits for you, privately", reading.waiting, [_CAMPAIGN]),
    "link": Command(
        "Link your Delvekeep account", _link, [_option("code", "The code from the site", required=True)]
    ),
    "bind": Command("For a GM: make this the campaign's channel", _bind, [_CAMPAIGN]),
}


def definitions() -> list[Body]:
    return [
        {"type": 1, "name": name, "description": command.description, "options": list(command.options)}
        for name, command in COMMANDS.items()
    ]


def answer(asked: Interaction) -> Reply:
    """It never raises: whoever asked is waiting for some answer."""
    try:
        # An action's key outlasts a restart. This also covers what only reads, or was refused.
        if not cache.add(f"discord-interaction:{asked.id}", 1, 2 * signature.FRESH):
            return REPEAT
        if asked.kind == BUTTON:
            return rolls.press(asked)
        if asked.name not in COMMANDS:
            raise Refusal("This site does not know that command.")
        return COMMANDS[asked.name].do(asked)
    except finding.NotLinked as error:
        return _refused(asked, str(error), error.address)
    except (RuleError, PermissionDenied) as error:
        return _refused(asked, str(error))
    except Http404:
        return _refused(asked, "That is gone, or you have no seat in its campaign.")
    except Exception:
        log.exception("A command from Discord failed")
        return _refused(asked, FAULT)


def _refused(asked: Interaction, why: str, address: str = "") -> Reply:
    """Discord empties its box as a command is sent, so what was typed comes back."""
    typed = ["You typed:", *paragraphs(asked.typed)] if asked.options else []
    return private([f"{escaped(why)} {address}".rstrip(), *typed])
