"""The odds of an adventure for some of a campaign's characters."""

from adventures.adventuring import Who, adventuring
from adventures.cues.scope import scope_of
from adventures.models import RandomTable
from campaign.access import Seat
from rules.adventures.odds.tally import Trial
from rules.adventures.values import Adventure, TableText


def trial_of(seat: Seat, who: Who, adventure: Adventure) -> Trial:
    """For a GM's seat. Give it to `odds_of`, which is slow and so never called inside an action."""
    shared = RandomTable.objects.filter(campaign=seat.campaign, adventure=None).values_list("name", "text")
    party = adventuring(seat).delvers(seat, who)
    return Trial(adventure, party, scope_of(seat, adventure), [TableText(*each) for each in shared])
