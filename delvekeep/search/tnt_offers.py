"""What Ctrl-K offers in Tunnels & Trolls as play stands."""

from collections.abc import Iterator
from urllib.parse import urlencode

from campaign.access import Seat
from campaign.awaited.waits import own_waits
from campaign.deadlines.rules import id_in
from campaign.templatetags.ui import address
from characters.access import in_play
from characters.gear.magic_items import potions_at_hand
from characters.loaded import load_characters
from combat.fights.on_table import running
from delvekeep.search.offers import Offer, played_by
from magic.templatetags.castings import can_cast
from rules.errors import RuleError
from rules.tnt.combat.foe_lines import read_line


def as_play_stands(seat: Seat, foes: str) -> Iterator[Offer]:
    if foes:
        yield from _against(seat, foes)
    if seat.is_gm:
        yield from _rounds(seat)
    yield from _declarations(seat)
    yield from _for_characters(seat)


def _against(seat: Seat, foes: str) -> Iterator[Offer]:
    try:
        read_line(foes, seat.book)
    except RuleError:
        return
    if in_play(seat).exists():
        pk = seat.campaign.pk
        url = f"{address('quick_fight', pk)}?{urlencode({'foes': foes})}"
        yield Offer(f"Start a fight: {foes}", "sword", "panel", url, then=address("table", pk))


def _rounds(seat: Seat) -> Iterator[Offer]:
    pk, every = seat.campaign.pk, running(seat)
    decided = {id_in(wait) for wait in own_waits(seat) if wait.what == "finish"}
    for each in every:
        fight, table = each.row, address("table", pk)
        note = f"Round {fight.round}" + f" · {each.name}" * bool(every[1:])
        if fight.rolled:
            url = address("apply_round", pk, fight.pk, fight.round)
            yield Offer("Apply the round", "check", "post", url, "next", note, True, then=table)
        elif fight.pk not in decided:
            url = address("roll_round", pk, fight.pk, fight.round)
            yield Offer("Roll the round", "dice", "post", url, "next attack", note, True, then=table)
        url = address("end_fight", pk, fight.pk)
        yield Offer("End the fight", "sword", "panel", url, "finish stop combat", note, fight.pk in decided)


def _declarations(seat: Seat) -> Iterator[Offer]:
    for wait in own_waits(seat):
        if wait.what == "declaration" and wait.character_id:
            url = address("declare", seat.campaign.pk, id_in(wait), wait.character_id)
            yield Offer("Declare", "sword", "panel", url, "attack shoot flee round action", wait.name, True)


def _for_characters(seat: Seat) -> Iterator[Offer]:
    for loaded in load_characters(seat, played_by(seat)):
        own = loaded.character
        deeds = (
            (own.levels_waiting, "level_up", "Level up", "star", "advance take gain"),
            (can_cast(seat, loaded), "cast", "Cast a spell", "spark", "magic miracle pray"),
            (loaded.able and potions_at_hand(loaded), "drink_potion", "Drink a potion", "heart", "heal use"),
        )
        for able, route, label, icon, words in deeds:
            if able:
                url = address(route, seat.campaign.pk, own.pk)
                yield Offer(label, icon, "panel", url, words, own.name, likely=not seat.is_gm)
