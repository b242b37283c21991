import unicodedata
from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models

from accounts.usernames import fold, validate_username


class Users(UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(folded_username=fold(username or ""))


class User(AbstractUser):
    username = models.CharField(max_length=150, unique=True, validators=[validate_username])
    folded_username = models.TextField(unique=True, editable=False)
    is_site_owner = models.BooleanField(default=False)
    # An IANA name. Blank until the browser or the user gives one.
    time_zone = models.CharField(max_length=64, blank=True)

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
