"""The wiki. These are plain tables: its text has revisions of its own, and is outside undo."""

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaign.models import Campaign


class Kind(models.TextChoices):
    PLACE = "place"
    PERSON = "person"
    FACTION = "faction"
    QUEST = "quest"
    HANDOUT = "handout"
    NOTE = "note"


class Status(models.TextChoices):
    OPEN = "open"
    DONE = "done"
    FAILED = "failed"
    ABANDONED = "abandoned"


class Readers(models.TextChoices):
    EVERYONE = "everyone", "Everyone"
    CHOSEN = "chosen", "Chosen players"
    GMS = "gms", "GMs only"
    PRIVATE = "private", "Only me"


class Page(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.NOTE)
    # Empty unless it is a quest.
    status = models.CharField(max_length=10, choices=Status, blank=True)
    title = models.CharField(max_length=120)
    # Secrets included, and links by key. Show it only through `world.wiki.markup`.
    body = models.TextField(blank=True)
    parent = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    tags = models.JSONField(default=list)
    aliases = models.JSONField(default=list)
    audience = models.CharField(max_length=10, choices=Readers, default=Readers.GMS)
    chosen = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    # Whether the players who read it may change it. Its author and the GMs always may.
    players_edit = models.BooleanField(default=False)
    # All that is left of a deleted page is its title and who may know that, for the links to it.
    deleted = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("page", args=[self.campaign_id, self.pk])


class Revision(models.Model):
    """A page's title and text as one save left them."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    page = models.ForeignKey(Page, models.CASCADE, related_name="revisions")
    title = models.CharField(max_length=120, blank=True)
    body = models.TextField(blank=True)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    # Who saved it, in an imported revision.
    author_name = models.CharField(max_length=150, blank=True)
    saved_at = models.DateTimeField(default=timezone.now)
    # Who the page was for at the time. Opening a page to more people does not open its drafts.
    audience = models.CharField(max_length=10, choices=Readers)
    chosen = models.JSONField(default=list)
    # False if it changed only secrets, or if a GM has hidden or removed text since.
    open_to_players = models.BooleanField(default=False)
    # The passage that this save revealed, if any, and where in the body it starts.
    revealed = models.TextField(blank=True, default="")
    revealed_at = models.PositiveIntegerField(default=0)
    # If the body is an imported note's, what else the next import must know: see `world.notes.record`.
    note = models.JSONField(default=dict, blank=True)
    deleted = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.title


class Link(models.Model):
    """That a page links to `target`, a key such as "page:7"; `secret` if only from a secret passage."""

    page = models.ForeignKey(Page, models.CASCADE, related_name="links")
    target = models.CharField(max_length=220, db_index=True)
    secret = models.BooleanField()
    # If the target is only words, the folded name that they wait for.
    wants = models.CharField(max_length=220, blank=True, default="", db_index=True)

    def __str__(self) -> str:
        return self.target


class PageName(models.Model):
    """A page's folded title, or one of its aliases. Derived: `world.wiki.search.reindex` rebuilds it."""

    page = models.ForeignKey(Page, models.CASCADE, related_name="names")
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    name = models.CharField(max_length=220)

    class Meta:
        indexes = (models.Index(fields=["campaign", "name", "page"], name="page_by_name"),)

    def __str__(self) -> str:
        return self.name


class PageWords(models.Model):
    """A page's folded words. Derived: `world.wiki.search.reindex` rebuilds it."""

    page = models.OneToOneField("world.Page", models.CASCADE, primary_key=True, related_name="words")
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    title = models.TextField()
    # The title, tags and text without its secret passages; and the words that only those passages hold.
    open = models.TextField()
    secret = models.TextField()
    # For the tree and the cards, from `world.tree.summary`.
    sort_key = models.TextField(default="")
    opening = models.TextField(default="")
    pictures = models.JSONField(default=list)
    open_pictures = models.JSONField(default=list)

    def __str__(self) -> str:
        return self.title
