from django.db import models

from campaign.models.game import OrderedRow


class Homebrew(OrderedRow):
    """One entry that a campaign has added to the Book, adapted or archived.

    `name` is the entry's first name, and a printed entry's if the row adapts that one. `entry` is empty
    where a printed entry is only archived. Write rows through `campaign.book_actions`.
    """

    table = models.CharField(max_length=40)
    name = models.CharField(max_length=80)
    schema = models.CharField(max_length=40, blank=True)
    entry = models.JSONField(default=dict)
    archived = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name
