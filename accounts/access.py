from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare

from accounts.models import Site, User
from plumbing.models import Job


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


def jobs_of(user: User) -> QuerySet[Job]:
    mine = Q(asked_by=user)
    return Job.objects.filter(mine | Q(asked_by=None) if user.is_site_owner else mine)


def failed_jobs(user: User) -> QuerySet[Job]:
    return jobs_of(user).filter(state=Job.State.FAILED, dismissed=False).order_by("-pk")
