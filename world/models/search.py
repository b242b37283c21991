from django.db import models

from campaign.models import Campaign


class PageWords(models.Model):
    """A page's folded words. Derived: `world.wiki.search.reindex` rebuilds it."""

    page = models.OneToOneField("world.Page", models.CASCADE, primary_key=True, related_name="words")
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    title = models.TextField()
    # The title, tags and text without its secret passages; and the words that only those passages hold.
    open = models.TextField()
    secret = models.TextField()

    def __str__(self) -> str:
        return self.title
