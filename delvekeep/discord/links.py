"""Linking an account to one on Discord, by a code that the site shows and its owner types there."""

import hashlib
import re
import secrets
import unicodedata
from contextlib import suppress
from datetime import timedelta

from django.core.cache import cache
from django.db import transaction
from django.utils import timezone

from accounts.models import User
from campaign.engine.refusal import Refusal
from campaign.models import DiscordLink

# No two of these look alike. Ten of them make about 49 bits.
LETTERS = "23456789ABCDEFGHJKMNPQRSTVWXYZ"
CODE_LASTS = timedelta(minutes=10)
MOST_GUESSES, GUESS_SECONDS = 5, 15 * 60


def new_code(user: User) -> str:
    """It replaces any earlier one. A link that exists stands until the code is used."""
    code = "-".join("".join(secrets.choice(LETTERS) for _ in range(5)) for _ in range(2))
    fresh = {"code": _digest(code), "code_until": timezone.now() + CODE_LASTS}
    DiscordLink.objects.update_or_create(user=user, defaults=fresh)
    return code


def redeem(code: str, discord_id: str, name: str) -> User:
    _count_guess(discord_id)
    with transaction.atomic():
        open_codes = DiscordLink.objects.filter(code_until__gt=timezone.now(), user__is_active=True)
        link = open_codes.select_for_update(of=["self"]).filter(code=_digest(code)).first()
        if link is None:
            raise Refusal("That code is wrong, used or more than ten minutes old. Get a new one on the site.")
        DiscordLink.objects.filter(discord_id=discord_id).exclude(pk=link.pk).delete()
        link.discord_id, link.discord_name, link.code, link.code_until = discord_id, name, "", None
        link.save()
    return link.user


def unlink(user: User) -> None:
    DiscordLink.objects.filter(user=user).delete()


def user_of(discord_id: str) -> User | None:
    links = DiscordLink.objects.filter(discord_id=discord_id, user__is_active=True).exclude(discord_id="")
    return next((link.user for link in links.select_related("user")), None)


def _count_guess(discord_id: str) -> None:
    key = f"discord-guesses:{discord_id}:{int(timezone.now().timestamp()) // GUESS_SECONDS}"
    cache.add(key, 0, 2 * GUESS_SECONDS)
    guesses = 1
    # The cache may drop the key between the two calls.
    with suppress(ValueError):
        guesses = cache.incr(key)
    if guesses > MOST_GUESSES:
        raise Refusal("That is too many codes. Try again in a quarter of an hour.")


def _digest(code: str) -> str:
    """The whole command may have been pasted, so only the end counts."""
    plain = re.sub("[^0-9A-Z]", "", unicodedata.normalize("NFKC", code).upper())
    return hashlib.sha256(plain[-10:].encode()).hexdigest()
