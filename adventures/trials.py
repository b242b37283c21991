"""The odds of an adventure for some of a campaign's characters."""

from collections.abc import Sequence

from adventures.adventuring import Who, adventuring
from adventures.cues.scope import scope_of
from adventures.loading import shared_tables
from campaign.access import Seat
from rules.adventures.odds.tally import Trial
from rules.adventures.values import Adventure


def trial_of(
    seat: Seat, who: Who, adventure: Adventure, newcomers: Sequence[Sequence[object]] = ((),)
) -> Trial:
    """For a GM's seat. Give it to `odds_of`, which is slow and so never called inside an action.

    The runs take turns among the groups of `newcomers`, who go with `who`.
    """
    party = adventuring(seat).delvers(seat, who, newcomers)
    return Trial(adventure, party, scope_of(seat, adventure), shared_tables(seat.campaign.pk))
