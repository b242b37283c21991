import unicodedata
from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models
from django.utils import timezone

from accounts.usernames import fold, validate_username
from plumbing.prepared import prepared


@prepared
def _with_id(pk: int) -> models.QuerySet["User"]:
    return User.objects.filter(pk=pk)


class Users(UserManager["User"]):
    def get(self, *args: Any, **match: Any) -> "User":
        # Every request asks this. A relation's manager is a subclass, and has a filter of its own.
        if type(self) is Users and not args and match.keys() == {"pk"} and (found := _with_id(match["pk"])):
            return found[0]
        return super().get(*args, **match)

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(folded_username=fold(username or ""))


class User(AbstractUser):
    username = models.CharField(max_length=150, unique=True, validators=[validate_username])
    folded_username = models.TextField(unique=True, editable=False)
    is_site_owner = models.BooleanField(default=False)
    # An IANA name. Blank until the browser or the user gives one.
    time_zone = models.CharField(max_length=64, blank=True)
    wants_reminders = models.BooleanField(default=True)
    # Kept here by `campaign.notices`, so that the bell costs a page no query.
    unread_notices = models.PositiveIntegerField(default=0)

    objects: ClassVar[Users] = Users()

    @classmethod
    def normalize_username(cls, username: str) -> str:
        # Django's NFKC respells Thai, among others. Only the folded name needs to go that far.
        return unicodedata.normalize("NFC", username)

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.folded_username = fold(self.username)
        if "username" in (kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = [*kwargs["update_fields"], "folded_username"]
        super().save(*args, **kwargs)


class Site(models.Model):
    """The one row that holds what belongs to the whole site."""

    # Null leaves it to the environment.
    open_signup = models.BooleanField(null=True)
    # The secret in the link that creates the owner; blank once used.
    owner_key = models.CharField(max_length=64, blank=True)

    def __str__(self) -> str:
        return "The site"

    @classmethod
    def load(cls) -> "Site":
        return cls.objects.get_or_create(pk=1)[0]


class ApiToken(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    name = models.CharField(max_length=80)
    digest = models.CharField(max_length=64, unique=True)
    read_only = models.BooleanField(default=False)
    made_at = models.DateTimeField(auto_now_add=True)
    used_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.name


class SentForm(models.Model):
    """A form that is being carried out, or has been: see `accounts.once`."""

    digest = models.CharField(max_length=64, primary_key=True)
    # Where a repeat is sent. Blank until the first has been answered.
    leads_to = models.TextField(blank=True)
    at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.digest


class PushKey(models.Model):
    """The one row that holds the site's VAPID key. Browsers bind their subscriptions to it."""

    private = models.CharField(max_length=43)
    # Blank until it is first needed, since working it out loads a large library.
    public = models.CharField(max_length=87, blank=True)

    def __str__(self) -> str:
        return "The site's push key"


class PushDevice(models.Model):
    """A browser in which someone has turned push on. Whoever holds its address and keys can push to it."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    # The digest of a cookie that outlasts the session.
    browser = models.CharField(max_length=64, unique=True)
    endpoint = models.CharField(max_length=2048, unique=True)
    p256dh = models.CharField(max_length=87)
    auth = models.CharField(max_length=22)
    name = models.CharField(max_length=80)
    added_at = models.DateTimeField(default=timezone.now)
    sent_at = models.DateTimeField(null=True, blank=True)
    # Why its service refused the last push, if it did.
    trouble = models.CharField(max_length=300, blank=True)

    def __str__(self) -> str:
        return self.name
