import secrets
from datetime import UTC, datetime, timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaign.games import Game, games

KEPT_AFTER_DELETION = timedelta(days=30)
# As its `deleted_at`, this says that a campaign is being erased and can never come back.
ERASING = datetime(1970, 1, 1, tzinfo=UTC)
# Browsers slow a background tab's timers to one a minute.
ONLINE_WITHIN = timedelta(seconds=75)


class Role(models.TextChoices):
    OWNER = "owner", "Owner"
    GM = "gm", "GM"
    PLAYER = "player", "Player"
    SPECTATOR = "spectator", "Spectator"


class Following(models.TextChoices):
    TURNS = "turns", "My turn, and whispers"
    POSTS = "posts", "Those, and story posts"
    MUTED = "muted", "Nothing (muted)"


def new_stamp() -> int:
    return secrets.randbits(63)


class Campaign(models.Model):
    name = models.CharField(max_length=80)
    about = models.TextField(blank=True)
    ruleset = models.CharField(max_length=20, default="tnt")
    created_at = models.DateTimeField(default=timezone.now)
    archived = models.BooleanField(default=False)
    # One run of an adventure with no GM. Everyone in it is a player, and nobody owns it.
    narrated = models.BooleanField(default=False)
    deleted_at = models.DateTimeField(null=True, blank=True)
    last_event = models.PositiveBigIntegerField(default=0)
    # New at each Event, for the memo. Unlike a number, it does not come round again after a restore.
    stamp = models.BigIntegerField(default=new_stamp)
    # Events up to this number were recorded before a migration, so their row images are stale.
    undo_floor = models.PositiveBigIntegerField(default=0)
    # Who is awaited, by source. Secrets included: read it through `campaign.awaited`. Null until worked out.
    waits = models.JSONField(null=True, blank=True)
    # The last Event from which notices have been made.
    noticed_through = models.PositiveBigIntegerField(default=0)
    # A `Pace` and a `Plan` of `campaign.deadlines`, and when the schedule next has something to do here.
    pace = models.JSONField(default=dict, blank=True)
    deadlines = models.JSONField(default=dict, blank=True)
    due_at = models.DateTimeField(null=True, blank=True, db_index=True)
    # The last Event that changed them.
    waits_changed = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaign", args=[self.pk])

    @property
    def game(self) -> Game:
        return games()[self.ruleset]

    @property
    def purged_at(self) -> datetime | None:
        return self.deleted_at + KEPT_AFTER_DELETION if self.deleted_at else None


class Membership(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role)
    joined_at = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(null=True, blank=True)
    # The last Event as of which they had what waits for them before their eyes, and the log.
    seen_through = models.PositiveBigIntegerField(default=0)
    read_through = models.PositiveBigIntegerField(default=0)
    following = models.CharField(max_length=5, choices=Following, default=Following.TURNS)
    # With no date, they are away until they say otherwise. Ask `campaign.deadlines.away.is_away`.
    away = models.BooleanField(default=False)
    away_until = models.DateTimeField(null=True, blank=True)
    # Their standing orders, by the character's id as text.
    orders = models.JSONField(default=dict, blank=True)
    # By a side scene's number, whether they are in it or were. See `campaign.scenes`.
    scenes = models.JSONField(default=dict, blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "user"], name="one_seat_each"),
            models.UniqueConstraint(fields=["campaign"], condition=models.Q(role="owner"), name="one_owner"),
        ]

    def __str__(self) -> str:
        return self.user.username

    @property
    def is_gm(self) -> bool:
        return self.role in (Role.OWNER, Role.GM)

    @property
    def online(self) -> bool:
        return self.seen_at is not None and timezone.now() - self.seen_at < ONLINE_WITHIN


def new_token() -> str:
    return secrets.token_urlsafe(24)


class Invitation(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="invitations")
    token = models.CharField(max_length=64, unique=True, default=new_token)
    role = models.CharField(max_length=10, choices=Role)
    expires_at = models.DateTimeField()
    revoked = models.BooleanField(default=False)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.get_role_display()} invitation"

    def get_absolute_url(self) -> str:
        return reverse("join", args=[self.token])
