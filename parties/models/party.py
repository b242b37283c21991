from django.db import models
from django.urls import reverse

from campaign.models import GameRow, subject
from characters.models import Character, Purse

FIRST = 1


class Party(GameRow):
    """The first party has no row until an action needs one, so parties go by `number`, not by id."""

    number = models.PositiveIntegerField()
    name = models.CharField(max_length=80, default="The party")
    purse = models.OneToOneField(Purse, models.DO_NOTHING, related_name="party")
    # The row stays for its ledger, and is in no list.
    disbanded = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="one_party_to_a_number")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"{reverse('party', args=[self.campaign_id])}?party={self.number}"

    def undo_scopes(self) -> set[str]:
        # The number is a subject too, so that a redo cannot bring back a second party with it.
        return {self.subject, subject(Purse, self.purse_id), f"party-number:{self.campaign_id}.{self.number}"}

    @property
    def in_a_sentence(self) -> str:
        return f"the {self.name[4:]}" if self.name.startswith("The ") else self.name

    @property
    def is_first(self) -> bool:
        return self.number == FIRST

    @property
    def gold(self) -> int:
        return self.purse.gold if self.pk else 0


class PartyMembership(GameRow):
    """A character's place in a party other than the first."""

    character = models.OneToOneField(Character, models.DO_NOTHING, related_name="+")
    party = models.ForeignKey(Party, models.DO_NOTHING, related_name="postings")

    def __str__(self) -> str:
        return f"{self.character} in {self.party}"

    def undo_scopes(self) -> set[str]:
        return {subject(Character, self.character_id)}


class LedgerEntry(GameRow):
    """One change to a party's purse or stash. `gold` and `quantity` are negative for what left."""

    party = models.ForeignKey(Party, models.DO_NOTHING, related_name="ledger")
    who = models.CharField(max_length=80)
    gold = models.BigIntegerField(default=0)
    item = models.TextField(blank=True)
    quantity = models.IntegerField(default=0)
    reason = models.CharField(max_length=200, blank=True)
    game_time = models.BigIntegerField()
    balance = models.BigIntegerField()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.who}: {self.reason}"

    def undo_scopes(self) -> set[str]:
        return {subject(Party, self.party_id)}
