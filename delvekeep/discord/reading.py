"""/sheet and /waiting, whose answers are always private."""

from django.urls import reverse

from campaign.access import Seat, seat_at
from campaign.awaited.waits import Wait, awaited, every_wait
from campaign.deadlines.due import deadline_of
from campaign.notices import discord_messages as messages
from campaign.notices.discord_game import Call, commands_of
from campaign.notices.discord_text import Body, address_of, escaped
from characters import access
from characters.models import Item
from delvekeep.discord import finding, places
from delvekeep.discord.interaction import Interaction, Reply, private
from delvekeep.discord.rolls import game_of

MOST_WAITS, MOST_ITEMS = 25, 100


def sheet(asked: Interaction) -> Reply:
    seat = finding.seat_of(asked)
    character = finding.character_of(seat, asked["character"])
    items = [
        str(item) + (f" ×{item.quantity:,}" if item.quantity != 1 else "")
        for item in Item.objects.filter(purse=character.purse_id)
    ]
    rows = [
        *game_of(seat).sheet(seat, character),
        ("Money", seat.game.format_money(character.purse.gold)),
        ("Gear", ", ".join([*items[:MOST_ITEMS], *_and_more(len(items) - MOST_ITEMS)])),
    ]
    lines = [f"**{heading}:** {escaped(text)}" for heading, text in rows if text]
    address = address_of(reverse("sheet", args=[seat.campaign.pk, character.pk]))
    return private([f"**{escaped(character.name)}**", *lines, address])


def waiting(asked: Interaction) -> Reply:
    """In the campaign that is named or the channel's, or else in all of theirs."""
    if asked["campaign"] or finding.bound_campaign(asked):
        seats = [finding.seat_of(asked)]
    else:
        user = finding.user_of(asked)
        seats = [seat_at(user, it.campaign_id) for it in finding.seats_of(user) if every_wait(it.campaign)]
    lines: list[str] = []
    buttons: list[Body] = []
    for seat in seats:
        if waits := _own_first(seat):
            calls = _calls(seat, waits[:MOST_WAITS])
            lines += _listed(seat, waits, calls)
            buttons += messages.buttons(seat.campaign, list(calls.values()))
    return private(lines or ["Nothing waits for you."], buttons)


def _own_first(seat: Seat) -> list[Wait]:
    return sorted(awaited(seat), key=lambda wait: not wait.is_for(seat.membership))


def _calls(seat: Seat, waits: list[Wait]) -> dict[tuple[str, str], Call]:
    commands, wanted = commands_of(seat.campaign), {(wait.what, wait.key) for wait in waits}
    calls = (call for call in (commands.calls(seat) if commands else ()) if (call.what, call.key) in wanted)
    return {(call.what, call.key): call for call in calls if access.controls(seat, call.character)}


def _listed(seat: Seat, waits: list[Wait], calls: dict[tuple[str, str], Call]) -> list[str]:
    names = {member.user_id: str(member) for member in seat.members if member.user_id != seat.user.pk}
    lines = [f"**{escaped(seat.campaign.name)}** {address_of(reverse('table', args=[seat.campaign.pk]))}"]
    where = places.asked_where(seat, waits[:MOST_WAITS])
    for wait in waits[:MOST_WAITS]:
        heading = "**For you**" if wait.is_for(seat.membership) else "**The table waits for**"
        if seat.is_gm and heading not in lines[1:]:
            lines.append(heading)
        call = calls.get((wait.what, wait.key))
        whose = f" ({escaped(names[wait.user_id])})" if wait.user_id in names else ""
        # Discord shows this as "3 hours ago", and keeps it true.
        since = f"<t:{int(wait.began)}:R>"
        if deadline := deadline_of(seat.campaign, wait):
            since += f". If not by <t:{int(deadline[0].timestamp())}:f>, {escaped(deadline[1])}."
        text = messages.called(call) if call else escaped(str(wait))
        text += f", {escaped(where[wait.identity])}" if wait.identity in where else ""
        lines.append(f"- {text}{whose}, {since} {address_of(wait.url) if wait.url else ''}".rstrip())
    return lines + _and_more(len(waits) - MOST_WAITS)


def _and_more(count: int) -> list[str]:
    return [f"and {count:,} more on the site"] if count > 0 else []
