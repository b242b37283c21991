from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaign.models import Campaign


class Picture(models.Model):
    """An upload. No undo brings a deleted file back, so this is no game row, and it outlives its file."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    uploader = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    by_gm = models.BooleanField(default=False)
    # A name from `campaign.pictures`, and empty once the picture is deleted.
    name = models.CharField(max_length=64, blank=True)
    # If it came with imported notes, the SHA-256 and the name of that file, with a slash between.
    source = models.CharField(max_length=320, blank=True, default="")
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    size = models.PositiveIntegerField()
    uploaded_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"Picture {self.pk}"

    def get_absolute_url(self) -> str:
        return f"{self.address}?v={self.name[:12]}"

    @property
    def address(self) -> str:
        return reverse("picture", args=[self.campaign_id, self.pk])
