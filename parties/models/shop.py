from django.db import models

from campaign.models import Campaign, GameRow


class Shop(GameRow):
    """A campaign has no row until its GM changes something. `percent` scales the Book's prices."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    open = models.BooleanField(default=True)
    percent = models.PositiveIntegerField(default=100)

    def __str__(self) -> str:
        return "Shop"


class Listing(GameRow):
    """The GM's terms for one ware. No `price` means the usual one, and no `stock` means no limit."""

    name = models.CharField(max_length=80)
    price = models.BigIntegerField(null=True, blank=True)
    stock = models.PositiveIntegerField(null=True, blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "name"], name="one_listing_for_a_ware")]

    def __str__(self) -> str:
        return self.name
