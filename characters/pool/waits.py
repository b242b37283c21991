"""The lives that a GM has to rule on."""

from collections.abc import Iterator

from campaign.access import Seat
from campaign.awaited.waits import Wait, source
from characters.templatetags.pool import lives_in_question


@source("characters.character:health", "characters.character:spared")
def awaited_fates(seat: Seat) -> Iterator[Wait]:
    for each in lives_in_question(seat):
        yield Wait.on(each, "fate", "", "Say whether they live", user_id=None)
