import secrets

from django.conf import settings
from django.db import models
from django.utils import timezone

from campaign.models.people import Membership


class Notice(models.Model):
    """Things that came in a row for one member. It holds no words: they are worked out at each reading."""

    member = models.ForeignKey(Membership, models.CASCADE, related_name="+")
    # Each wait's identity, with the number of the Event that began it.
    waits = models.JSONField(default=dict)
    # The numbers of Events that hold posts.
    posts = models.JSONField(default=list)
    first_at = models.DateTimeField()
    last_at = models.DateTimeField(db_index=True)
    # Until then it takes in more. Null once it has been handed to the channels.
    settles_at = models.DateTimeField(null=True, blank=True, db_index=True)
    unread = models.BooleanField(default=True)
    # The sum of the campaign's last Event and the member's two marks, when it was last found to be news.
    checked = models.PositiveBigIntegerField(default=0)

    class Meta:
        indexes = [models.Index(fields=["member"], condition=models.Q(unread=True), name="notices_unread")]

    def __str__(self) -> str:
        return f"Notice {self.pk}"


class NoticeChoices(models.Model):
    class Timing(models.TextChoices):
        AT_ONCE = "at_once", "At once"
        QUIET = "quiet", "At once, but not in my quiet hours"
        DIGEST = "digest", "In a daily digest"

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    timing = models.CharField(max_length=7, choices=Timing, default=Timing.AT_ONCE)
    # Hours of the day, in the user's zone.
    digest_hour = models.PositiveSmallIntegerField(default=18)
    quiet_from = models.PositiveSmallIntegerField(default=22)
    quiet_until = models.PositiveSmallIntegerField(default=8)
    by_mail = models.BooleanField(default=False)
    # Mail goes only while this is still the account's address.
    confirmed_address = models.CharField(max_length=254, blank=True)

    def __str__(self) -> str:
        return self.get_timing_display()


def new_key() -> str:
    return secrets.token_hex(16)


class Delivery(models.Model):
    """One message to one address. The row is the queue, as a job's is."""

    class State(models.TextChoices):
        WAITING = "waiting"
        SENDING = "sending"
        SENT = "sent"
        # By its time, nothing in it was still news, or the address was no longer theirs.
        DROPPED = "dropped"
        FAILED = "failed"

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    channel = models.CharField(max_length=40)
    address = models.TextField()
    service = models.CharField(max_length=300)
    # Set for a shared channel, whose readers must not hear of another campaign.
    member = models.ForeignKey(Membership, models.CASCADE, null=True, blank=True, related_name="+")
    # The ids of its notices. A test has none.
    notices = models.JSONField(default=list)
    key = models.CharField(max_length=32, default=new_key)
    state = models.CharField(max_length=7, choices=State, default=State.WAITING)
    # When its first notice settled.
    since = models.DateTimeField(default=timezone.now)
    # While it is being sent, when to give its sender up for dead.
    next_try = models.DateTimeField(default=timezone.now)
    attempts = models.PositiveIntegerField(default=0)
    error = models.TextField(blank=True)

    class Meta:
        verbose_name_plural = "deliveries"
        indexes = [models.Index(fields=["state", "next_try"], name="delivery_due")]

    def __str__(self) -> str:
        return f"Delivery {self.pk}"

    @property
    def is_test(self) -> bool:
        return not self.notices
