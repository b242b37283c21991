"""What Discord offers while an option is being typed."""

import logging

from django.http import Http404

from campaign.notices.discord_game import commands_of
from campaign.notices.discord_text import Body, clipped
from delvekeep.discord import finding, places
from delvekeep.discord.interaction import Interaction
from rules.errors import RuleError
from rules.names import name_key
from table.posts.voices import NARRATOR

log = logging.getLogger(__name__)

MOST, LONGEST = 25, 100


def suggest(asked: Interaction) -> list[Body]:
    try:
        offered = _offered(asked)
    except (RuleError, Http404):
        return []
    except Exception:
        log.exception("Suggestions for Discord failed")
        return []
    key = name_key(asked[asked.focused])
    fitting = [(name, value) for name, value in offered if key in name_key(name) and len(value) <= LONGEST]
    return [{"name": clipped(name, LONGEST), "value": value} for name, value in fitting[:MOST]]


def _offered(asked: Interaction) -> list[tuple[str, str]]:
    if asked.focused == "campaign":
        seats = [it for it in finding.seats_of(finding.user_of(asked)) if it.is_gm or asked.name != "bind"]
        return [(it.campaign.name, finding.value_of(it.campaign)) for it in seats]
    seat = finding.seat_of(asked)
    if asked.focused == "where":
        return places.offered(seat)
    if asked.focused in ("character", "as"):
        among = finding.readable(seat) if asked.name == "sheet" else finding.played(seat)
        narrator = [("The narrator", NARRATOR)] if seat.is_gm and asked.focused == "as" else []
        return narrator + [(each.name, finding.value_of(each)) for each in among]
    commands = commands_of(seat.campaign)
    if commands is None:
        return []
    if asked.focused == "target":
        return [(name, name) for name in commands.targets]
    whose = [finding.character_of(seat, asked["character"])] if asked["character"] else finding.played(seat)
    return [(name, name) for name in commands.rolled_on(seat, whose[:MOST])]
