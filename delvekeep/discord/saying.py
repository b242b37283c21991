"""/say, which is the table's own box."""

from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.engine.recording import untracked_reads
from delvekeep.discord import finding
from delvekeep.discord.acting import act_as
from delvekeep.discord.interaction import Interaction, Reply
from delvekeep.discord.places import going_to
from rules.names import checked_name, name_key
from table.chat import send_line
from table.posts.voices import NARRATOR, OWN, Voice


def say(asked: Interaction) -> Reply:
    def do(act: ActionContext) -> None:
        with going_to(act, asked["where"]):
            send_line(act, asked["text"], voice=_voice(act.seat, asked["as"]))

    # The text may hold a blind roll anywhere.
    return act_as(asked, finding.seat_of(asked), "chat", do, secrets=False)


def _voice(seat: Seat, typed: str) -> Voice:
    """A GM may speak as the narrator, or under any name."""
    if not typed:
        return OWN
    if seat.is_gm and name_key(typed) in (NARRATOR, name_key("The narrator")):
        return Voice(narrates=True)
    if seat.is_gm and not (typed.startswith("#") or finding.matching(typed, finding.readable(seat))):
        return Voice(name=checked_name(typed))
    with untracked_reads():
        return Voice(finding.character_of(seat, typed))
