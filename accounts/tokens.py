"""Personal tokens for the API. Only a digest is stored, so a secret can be shown only as it is made."""

import hashlib
import secrets
from contextlib import suppress
from datetime import timedelta

from django.db import OperationalError
from django.utils import timezone

from accounts.models import ApiToken, User

PREFIX = "dk_"
MOST = 20
# Noting every use would make each read a write.
_NOTED_EVERY = timedelta(minutes=10)


def issue(user: User, name: str, read_only: bool = False) -> str:
    secret = PREFIX + secrets.token_urlsafe(32)
    ApiToken.objects.create(user=user, name=name, read_only=read_only, digest=_digest(secret))
    return secret


def revoke(user: User, token_id: int) -> bool:
    return bool(ApiToken.objects.filter(user=user, pk=token_id).delete()[0])


def use(secret: str) -> ApiToken | None:
    found = ApiToken.objects.filter(digest=_digest(secret), user__is_active=True)
    token, now = found.select_related("user").first(), timezone.now()
    if token and (token.used_at is None or now - token.used_at > _NOTED_EVERY):
        # The API can still be read while the disk is full.
        with suppress(OperationalError):
            ApiToken.objects.filter(pk=token.pk).update(used_at=now)
    return token


def _digest(secret: str) -> str:
    # A secret of 256 random bits needs no salt and no slow hash.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
