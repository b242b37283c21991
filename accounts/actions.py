import secrets

from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress
from allauth.account.utils import user_pk_to_url_str
from django.db import transaction
from django.urls import reverse

from accounts.models import Site, User


def owner_path() -> str | None:
    """The path that creates the site's owner, the same until it is used; None while there is an owner."""
    if User.objects.filter(is_site_owner=True, is_active=True).exists():
        return None
    Site.objects.filter(pk=Site.load().pk, owner_key="").update(owner_key=secrets.token_urlsafe(24))
    return reverse("create_owner", args=[Site.load().owner_key])


def use_owner_key(key: str) -> bool:
    """One statement tests and clears the key, so of two people who race only one gets it."""
    return bool(key and Site.objects.filter(owner_key=key).update(owner_key=""))


def make_owner(user: User) -> None:
    user.is_site_owner = True
    user.save(update_fields=["is_site_owner"])


def set_open_signup(is_open: bool) -> None:
    Site.objects.filter(pk=Site.load().pk).update(open_signup=is_open)


@transaction.atomic
def change_email(user: User, email: str) -> None:
    # allauth keeps a copy, through which the old address could still reset the password.
    EmailAddress.objects.filter(user=user).delete()
    user.email = email.lower()
    user.save(update_fields=["email"])


def set_reminders(user: User, wanted: bool) -> None:
    user.wants_reminders = wanted
    user.save(update_fields=["wants_reminders"])


def set_time_zone(user: User, zone: str) -> None:
    user.time_zone = zone
    user.save(update_fields=["time_zone"])


def guess_time_zone(user: User, zone: str) -> None:
    """The browser's word counts only until a zone is set."""
    User.objects.filter(pk=user.pk, time_zone="").update(time_zone=zone)


def reset_path(user: User) -> str:
    parts = {"uidb36": user_pk_to_url_str(user), "key": default_token_generator.make_token(user)}
    return reverse("account_reset_password_from_key", kwargs=parts)
