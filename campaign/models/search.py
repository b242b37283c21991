from django.db import models

from campaign.models.events import Event
from campaign.models.people import Campaign


class EventWords(models.Model):
    """An Event's folded words, by who reads them. Derived: `campaign.log.search.reindex` rebuilds it."""

    event = models.OneToOneField(Event, models.CASCADE, primary_key=True, related_name="+")
    # The Event's campaign and number again, so that a search reads only this narrow table.
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    number = models.PositiveBigIntegerField()
    gms = models.TextField()
    others = models.TextField()
    # The words of lines for named users, each as " <user's id>:<word>", with "!" if GMs do not read it.
    named = models.TextField()
    # On the last Event of a block of the log, every word in that block, so that a search can skip it.
    digest = models.TextField(default="")

    class Meta:
        indexes = [models.Index(fields=["campaign", "number"])]

    def __str__(self) -> str:
        return f"Words of Event {self.number}"
