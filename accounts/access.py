from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare

from accounts.models import Site, User


def signed_in(request: HttpRequest) -> User:
    if not isinstance(request.user, User):
        raise PermissionDenied
    return request.user


def site_owner(request: HttpRequest) -> User:
    user = signed_in(request)
    if not user.is_site_owner:
        raise PermissionDenied("Only the site's owner can do this.")
    return user


def is_owner_key(key: str) -> bool:
    current = Site.objects.values_list("owner_key", flat=True).first()
    return bool(current) and constant_time_compare(key, current or "")
