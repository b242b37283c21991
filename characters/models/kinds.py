from django.db import models

from campaign.models import GameRow


class KindPicture(GameRow):
    """What every monster or NPC of one name looks like, whether or not the bestiary has it."""

    # In lower case, which can be longer than the name.
    kind = models.CharField(max_length=240)
    # A name from `campaign.pictures`, or else a key of `rules.emblems`.
    portrait = models.CharField(max_length=64, blank=True)
    emblem = models.CharField(max_length=20, blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"The picture of every {self.kind}"
